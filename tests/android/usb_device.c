/* Plugs an adbd into a made-up USB port, through umockdev, and holds its user to USB's rules.
 *
 *   usb-device PORT FOLDER COMMAND...
 *
 * While FOLDER has a file `unplugged` or `busy`, the device is so. FOLDER/empty-packets gets a byte
 * for each. It exits as the command did, or with 99 after a transfer that would fail on a phone. */
#include "agent/android/adb/io.h"
#include "agent/android/adb/packet.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/usbdevice_fs.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <umockdev.h>
#include <unistd.h>

#define NODE "/dev/bus/usb/001/002"

enum {
    PACKET = 512,
    SETUP_BYTES = 8,
};

static const char description[] =
    "P: /devices/usb1/1-1\nN: bus/usb/001/002\nE: SUBSYSTEM=usb\nE: DEVTYPE=usb_device\n"
    "E: DEVNAME=" NODE "\nE: BUSNUM=001\nE: DEVNUM=002\nA: busnum=1\\n\nA: devnum=2\\n\n"
    "A: speed=480\\n\nA: bConfigurationValue=1\\n\n"
    "H: descriptors=1201000200000040D118E74E0001000102010902200001010080FA"
    "0904000002FF4201000705010200020007058102000200\n";

struct request {
    UMockdevIoctlClient *client;
    UMockdevIoctlData *urb, *buffer;
    bool done;
};

static const char *port, *folder;
static PT_VEC(struct request) requests;
static int adbd = -1;
static uint32_t out_bytes = PT_ADB_HEADER_BYTES, in_payload_bytes;
static bool out_is_payload;

static bool is(const char *state)
{
    return access(pt_path_of("%s/%s", folder, state).text, F_OK) == 0;
}

static void require(bool rule, const char *breach)
{
    if (!rule) {
        fprintf(stderr, "usb-device: %s\n", breach);
        _exit(99);
    }
}

static struct usbdevfs_urb *urb_of(const struct request *request)
{
    return (struct usbdevfs_urb *)request->urb->data;
}

static void finish(struct request *request, int status, size_t length)
{
    urb_of(request)->status = status;
    urb_of(request)->actual_length = (int)length;
    request->done = true;
}

static void give_string(struct request *request)
{
    static const char *const strings[] = {"\x09", "Made Up 7", "MADEUP0123"};
    require(request->buffer, "a control transfer without its set-up");
    uint8_t *out = request->buffer->data + SETUP_BYTES, index = request->buffer->data[2];
    const size_t length = 2 + 2 * strlen(strings[index]);
    out[0] = (uint8_t)length;
    out[1] = 3;
    for (size_t i = 2; i < length; i++)
        out[i] = i % 2 ? 0 : (uint8_t)strings[index][i / 2 - 1];
    finish(request, 0, length);
}

static void take_out(struct request *request)
{
    const uint32_t length = (uint32_t)urb_of(request)->buffer_length;
    struct pt_adb_header header = {0};
    struct pt_error err;
    require(length == out_bytes, "not a header, its whole payload, or the empty packet after it");
    if (!length) {
        int fd =
            open(pt_path_of("%s/empty-packets", folder).text, O_WRONLY | O_CREAT | O_APPEND, 0600);
        pt_write_all(fd, ".", 1);
        close(fd);
    } else {
        require(request->buffer, "a write without data");
        require(out_is_payload || pt_adb_header_parse(request->buffer->data, &header, &err),
                "a damaged header");
        pt_write_all(adbd, request->buffer->data, length);
    }
    out_bytes = header.length                            ? header.length
                : out_is_payload && length % PACKET == 0 ? 0
                                                         : PT_ADB_HEADER_BYTES;
    out_is_payload = header.length;
    finish(request, 0, length);
}

/* A read ends when it is full, or at a packet that is not. */
static void fill_in(struct request *request)
{
    const uint32_t room = (uint32_t)urb_of(request)->buffer_length;
    const uint32_t length = in_payload_bytes ? in_payload_bytes : PT_ADB_HEADER_BYTES;
    struct pt_adb_header header = {0};
    struct pt_error err;
    if (poll(&(struct pollfd){adbd, POLLIN, 0}, 1, 1) == 0)
        return;
    require(room >= length && room % PACKET == 0, "a read that would overflow");
    require(room == length || length % PACKET, "a read that would run into the next message");
    if (!pt_adb_read_all(adbd, request->buffer->data, length)) {
        finish(request, -ESHUTDOWN, 0);
        return;
    }
    if (!in_payload_bytes)
        pt_adb_header_parse(request->buffer->data, &header, &err);
    in_payload_bytes = header.length;
    finish(request, 0, length);
}

static int submit(UMockdevIoctlClient *client, UMockdevIoctlData *argument)
{
    struct request request = {
        client, .urb = umockdev_ioctl_data_resolve(argument, 0, sizeof(struct usbdevfs_urb), NULL)};
    const struct usbdevfs_urb *urb = urb_of(&request);
    if (urb->buffer_length)
        request.buffer = umockdev_ioctl_data_resolve(
            request.urb, offsetof(struct usbdevfs_urb, buffer), (gsize)urb->buffer_length, NULL);
    if (urb->type == USBDEVFS_URB_TYPE_CONTROL)
        give_string(&request);
    else if (urb->endpoint == 1)
        take_out(&request);
    return PT_APPEND(&requests, request) ? 0 : ENOMEM;
}

static int reap(const UMockdevIoctlClient *client, UMockdevIoctlData *argument)
{
    for (size_t i = requests.count; i-- > 0;) {
        struct request request = requests.items[i];
        if (request.client != client)
            continue;
        if (!request.done && is("unplugged"))
            finish(&request, -ESHUTDOWN, 0);
        if (!request.done)
            fill_in(&request);
        if (!request.done)
            continue;
        UMockdevIoctlData *place = umockdev_ioctl_data_resolve(argument, 0, sizeof(void *), NULL);
        umockdev_ioctl_data_set_ptr(place, 0, request.urb);
        g_object_unref(place);
        g_object_unref(request.urb);
        if (request.buffer)
            g_object_unref(request.buffer);
        requests.items[i] = requests.items[--requests.count];
        return 0;
    }
    return EAGAIN;
}

static int claim(void)
{
    struct pt_error err;
    if (is("busy"))
        return EBUSY;
    pt_close(&adbd);
    requests.count = in_payload_bytes = out_is_payload = 0;
    out_bytes = PT_ADB_HEADER_BYTES;
    return (adbd = pt_adb_dial("127.0.0.1", port, &err)) < 0 ? ENODEV : 0;
}

static gboolean on_ioctl(UMockdevIoctlBase *handler, UMockdevIoctlClient *client)
{
    const gulong request = umockdev_ioctl_client_get_request(client);
    UMockdevIoctlData *argument = umockdev_ioctl_client_get_arg(client);
    int cause = 0;
    (void)handler;
    if (request == USBDEVFS_REAPURBNDELAY) {
        cause = reap(client, argument);
    } else if (is("unplugged")) {
        pt_close(&adbd);
        cause = ENODEV;
    } else if (request == USBDEVFS_GET_CAPABILITIES) {
        UMockdevIoctlData *out = umockdev_ioctl_data_resolve(argument, 0, sizeof(uint32_t), NULL);
        *(uint32_t *)out->data = USBDEVFS_CAP_BULK_SCATTER_GATHER | USBDEVFS_CAP_ZERO_PACKET;
        g_object_unref(out);
    } else if (request == USBDEVFS_SUBMITURB) {
        cause = submit(client, argument);
    } else if (request == USBDEVFS_CLAIMINTERFACE) {
        cause = claim();
    }
    umockdev_ioctl_client_complete(client, cause ? -1 : 0, cause);
    return true;
}

static void plug(UMockdevTestbed *testbed)
{
    UMockdevIoctlBase *handler = umockdev_ioctl_base_new();
    g_signal_connect(handler, "handle-ioctl", G_CALLBACK(on_ioctl), NULL);
    require(umockdev_testbed_attach_ioctl(testbed, NODE, handler, NULL) &&
                umockdev_testbed_add_from_string(testbed, description, NULL),
            "cannot add the device");
}

static void unplug(UMockdevTestbed *testbed)
{
    umockdev_testbed_uevent(testbed, "/sys/devices/usb1/1-1", "remove");
    umockdev_testbed_remove_device(testbed, "/sys/devices/usb1/1-1");
    umockdev_testbed_detach_ioctl(testbed, NODE, NULL);
}

int main(int argc, char **argv)
{
    require(argc > 3, "usage: usb-device PORT FOLDER COMMAND...");
    port = argv[1];
    folder = argv[2];
    signal(SIGPIPE, SIG_IGN);
    UMockdevTestbed *testbed = umockdev_testbed_new();
    bool plugged = !is("unplugged");
    GPid child;
    int status = 0;
    if (plugged)
        plug(testbed);
    require(g_spawn_async(NULL, argv + 3, NULL,
                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_CHILD_INHERITS_STDIN,
                          NULL, NULL, &child, NULL),
            "cannot start the command");
    for (; waitpid(child, &status, WNOHANG) == 0; usleep(20000)) {
        if (plugged == is("unplugged"))
            ((plugged = !plugged) ? plug : unplug)(testbed);
    }
    g_object_unref(testbed);
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}
