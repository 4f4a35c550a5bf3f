#include "agent/android/adb/usb.h"

#include "agent/android/adb/io.h"
#include "base/clock.h"
#include "base/file.h"

#include <libusb.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

enum {
    MOST_PACKET_BYTES = 2048,
    BUSY_S = 5, /* in which a check of the device by another passtime ends */
};

struct interface {
    int number;
    uint8_t in, out;
    uint32_t packet_bytes;
};

/* It lasts as long as the process, since a read that is cancelled can lose data. */
static struct {
    libusb_device_handle *handle;
    struct interface interface;
    int socket;
    unsigned timeout_ms;
    pthread_t sender;
    bool sending;
} claimed;

static libusb_context *context;

static bool is_adb(const struct libusb_interface_descriptor *found)
{
    return found->bNumEndpoints == 2 && found->bInterfaceProtocol == 1 &&
           ((found->bInterfaceClass == 0xff && found->bInterfaceSubClass == 0x42) ||
            (found->bInterfaceClass == 0xdc && found->bInterfaceSubClass == 2));
}

static bool find_interface(libusb_device *device, struct interface *out)
{
    struct libusb_config_descriptor *config;
    if (libusb_get_active_config_descriptor(device, &config) != 0)
        return false;
    *out = (struct interface){0};
    for (uint8_t i = 0; i < config->bNumInterfaces && !out->in; i++) {
        const struct libusb_interface_descriptor *found = config->interface[i].altsetting;
        for (int end = 0; config->interface[i].num_altsetting && is_adb(found) && end < 2; end++) {
            uint8_t address = found->endpoint[end].bEndpointAddress;
            *(address & LIBUSB_ENDPOINT_IN ? &out->in : &out->out) = address;
            out->packet_bytes = found->endpoint[end].wMaxPacketSize % MOST_PACKET_BYTES;
            out->number = found->bInterfaceNumber;
        }
    }
    libusb_free_config_descriptor(config);
    return out->in && out->out && out->packet_bytes >= PT_ADB_HEADER_BYTES;
}

static void read_string(libusb_device_handle *handle, uint8_t index, char *out, size_t size)
{
    uint8_t text[256];
    int length = index ? libusb_get_string_descriptor_ascii(handle, index, text, sizeof text) : 0;
    if (length > 0)
        snprintf(out, size, "%.*s", length, (char *)text);
}

/* Returns the device opened, or NULL. */
static libusb_device_handle *describe(libusb_device *device, struct pt_adb_entry *out)
{
    struct libusb_device_descriptor about;
    libusb_device_handle *handle = NULL;
    uint8_t ports[7];
    int depth = libusb_get_port_numbers(device, ports, sizeof ports);
    *out = (struct pt_adb_entry){0};
    char *at = out->serial + sprintf(out->serial, "usb-%u", libusb_get_bus_number(device));
    for (int i = 0; i < depth; i++)
        at += sprintf(at, "%c%u", i ? '.' : '-', ports[i]);
    int result = libusb_open(device, &handle);
    snprintf(out->state, sizeof out->state, "%s",
             result == 0                     ? "device"
             : result == LIBUSB_ERROR_ACCESS ? "no permissions"
                                             : "offline");
    if (result != 0)
        return NULL;
    libusb_get_device_descriptor(device, &about);
    read_string(handle, about.iSerialNumber, out->serial, sizeof out->serial);
    read_string(handle, about.iProduct, out->model, sizeof out->model);
    return handle;
}

/* Lists them, and leaves the one with the serial `wanted` open in `claimed`. */
static bool scan(pt_adb_entries *out, const char *wanted, struct pt_error *err)
{
    libusb_device **devices;
    /* A machine without USB has no devices. */
    if ((!context && libusb_init(&context) != 0) || libusb_get_device_list(context, &devices) < 0)
        return true;
    bool ok = true;
    for (libusb_device **device = devices; ok && *device; device++) {
        struct interface interface;
        struct pt_adb_entry entry;
        if (!find_interface(*device, &interface))
            continue;
        libusb_device_handle *handle = describe(*device, &entry);
        if (handle && wanted && !claimed.handle && strcmp(entry.serial, wanted) == 0) {
            claimed.handle = handle;
            claimed.interface = interface;
        } else {
            libusb_close(handle);
        }
        ok = PT_APPEND(out, entry) || PT_FAIL_MEMORY(err);
    }
    libusb_free_device_list(devices, true);
    return ok;
}

bool pt_adb_usb_list(pt_adb_entries *out, struct pt_error *err)
{
    return scan(out, NULL, err);
}

/* The bytes moved, or -1. */
static int transfer(uint8_t endpoint, uint8_t *data, uint32_t size, unsigned timeout_ms)
{
    int moved = 0;
    int result =
        libusb_bulk_transfer(claimed.handle, endpoint, data, (int)size, &moved, timeout_ms);
    return result == 0 ? moved : -1;
}

static bool put(uint8_t *data, uint32_t size)
{
    return transfer(claimed.interface.out, data, size, claimed.timeout_ms) == (int)size;
}

/* A header and its payload are transfers of their own, and an empty packet ends a payload that
 * fills its last one. */
static void *send_messages(void *unused)
{
    static uint8_t payload[PT_ADB_MAX_PAYLOAD];
    uint8_t bytes[PT_ADB_HEADER_BYTES];
    struct pt_adb_header header;
    struct pt_error why;
    while (
        pt_adb_read_all(claimed.socket, bytes, sizeof bytes) &&
        pt_adb_header_parse(bytes, &header, &why) &&
        pt_adb_read_all(claimed.socket, payload, header.length) && put(bytes, sizeof bytes) &&
        (!header.length || (put(payload, header.length) &&
                            (header.length % claimed.interface.packet_bytes || put(payload, 0)))))
        continue;
    shutdown(claimed.socket, SHUT_RDWR);
    return unused;
}

/* The device sends no empty packet, so a read must ask for no more packets than will come. */
static bool get_payload(uint8_t *data, uint32_t length)
{
    const uint32_t packet = claimed.interface.packet_bytes;
    for (uint32_t done = 0; done < length;) {
        int got = transfer(claimed.interface.in, data + done,
                           (length - done + packet - 1) / packet * packet, 0);
        if (got < 0)
            return false;
        done += (uint32_t)got;
    }
    return true;
}

static void *receive_messages(void *unused)
{
    static uint8_t message[PT_ADB_HEADER_BYTES + PT_ADB_MAX_PAYLOAD + MOST_PACKET_BYTES];
    struct pt_adb_header header;
    struct pt_error why;
    for (int got;
         (got = transfer(claimed.interface.in, message, claimed.interface.packet_bytes, 0)) >= 0;) {
        /* Anything else is the rest of a message for whoever had the device before. */
        if (got == PT_ADB_HEADER_BYTES && pt_adb_header_parse(message, &header, &why) &&
            !(get_payload(message + got, header.length) &&
              pt_write_all(claimed.socket, message, PT_ADB_HEADER_BYTES + header.length)))
            break;
    }
    shutdown(claimed.socket, SHUT_RDWR);
    return unused;
}

static bool claim(struct pt_error *err)
{
    const uint64_t start_ns = pt_now_ns();
    int result;
    for (int tries = 1;
         (result = libusb_claim_interface(claimed.handle, claimed.interface.number)) ==
         LIBUSB_ERROR_BUSY;
         tries++) {
        if (pt_now_ns() - start_ns > (BUSY_S + pt_adb_patience.for_user_s) * PT_SECOND)
            return PT_FAIL(err, "another program holds its USB interface. End that one; or run "
                                "`adb start-server` first, which lets several share the device");
        if (tries == 10)
            pt_adb_say("waiting for the program that holds the device's USB interface");
        if (!pt_adb_sleep(200, err))
            return false;
    }
    return result == 0 || PT_FAIL(err, "cannot claim its USB interface: %s; plug it in again",
                                  libusb_strerror(result));
}

int pt_adb_usb_open(const char *serial, struct pt_error *err)
{
    pt_adb_entries all = {0};
    pthread_t receiver;
    int ends[2];
    bool ok = scan(&all, serial, err) && (claimed.handle || PT_FAIL(err, "it was unplugged")) &&
              claim(err) && pt_socket_pair(ends, err);
    PT_VEC_FREE(&all);
    if (!ok)
        return -1;
    claimed.socket = ends[1];
    claimed.timeout_ms = pt_adb_patience.timeout_s * 1000;
    claimed.sending = pthread_create(&claimed.sender, NULL, send_messages, NULL) == 0;
    if (claimed.sending && pthread_create(&receiver, NULL, receive_messages, NULL) == 0) {
        pthread_detach(receiver);
    } else {
        pt_error_set(err, "cannot start a thread");
        pt_close(&ends[0]);
    }
    return ends[0];
}

void pt_adb_usb_finish(void)
{
    if (claimed.sending)
        pthread_join(claimed.sender, NULL);
    claimed.sending = false;
}
