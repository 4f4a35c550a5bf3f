#include "device/plugs.h"

#include "device/carrier.h"
#include "model/text.h"

#include <signal.h>
#include <string.h>

enum {
    PATIENCE_MS = 5000,
};

bool pt_plugs_start(struct pt_plugs *plugs, bool checks_all, struct pt_error *err)
{
    struct pt_path bridge;
    *plugs = (struct pt_plugs){.checks_all = checks_all};
    return pt_locate_own(PT_BRIDGE, &bridge, err) &&
           (plugs->link = pt_link_start(
                (struct pt_spawn){(char *[]){bridge.text, "watch", NULL}, .death_signal = SIGTERM},
                fopen("/dev/null", "r+e"), err));
}

struct pollfd pt_plugs_poll(const struct pt_plugs *plugs)
{
    return plugs->link ? pt_link_poll(plugs->link) : (struct pollfd){.fd = -1};
}

/* A line is SERIAL, STATE and MODEL, with tabs between them. */
static void take_line(const struct pt_plugs *plugs, pt_devices *devices, char *line)
{
    const char *serial = strsep(&line, "\t"), *state = strsep(&line, "\t");
    struct pt_error unused; /* a serial that -d would refuse is of no use */
    struct pt_known_device *device =
        line && *serial ? pt_devices_add(devices, pt_path_of("adb:%s", serial).text, &unused)
                        : NULL;
    if (!device)
        return;
    device->plug.listed = true;
    if (strncmp(device->plug.state, state, sizeof device->plug.state - 1) == 0)
        return;
    snprintf(device->plug.state, sizeof device->plug.state, "%s", state);
    snprintf(device->plug.model, sizeof device->plug.model, "%s", line);
    pt_text_clean(device->plug.state);
    pt_text_clean(device->plug.model);
    /* A check of one that cannot be used does nothing but find what to tell the user. */
    const bool was_wanted = device->checking || device->report.ready || *device->report.problem;
    pt_device_forget(device, "");
    if (plugs->checks_all || was_wanted || strcmp(state, "device") != 0)
        pt_device_check(device);
}

static void take_list(const struct pt_plugs *plugs, pt_devices *devices, char *text)
{
    PT_EACH (device, devices)
        device->plug.listed = false;
    for (char *line; (line = strsep(&text, "\n"));)
        take_line(plugs, devices, line);
    PT_EACH (device, devices) {
        if (!device->plug.listed && *device->plug.state) {
            snprintf(device->plug.state, sizeof device->plug.state, "unplugged");
            pt_device_forget(device, "Plug it in again.");
        }
    }
}

bool pt_plugs_pump(struct pt_plugs *plugs, pt_devices *devices)
{
    char buffer[4096];
    ssize_t got = plugs->link ? pt_link_exchange(plugs->link, buffer, sizeof buffer) : 0;
    if (got < 0 || !pt_bytes_append(&plugs->unread, buffer, (size_t)got))
        pt_plugs_stop(plugs);
    PT_EACH (device, devices)
        if (pt_device_is_validating(device))
            return false; /* the list must not grow now */
    bool changed = false;
    /* An empty line ends each list. */
    for (size_t at = 0; at < plugs->unread.count; at++) {
        char *text = (char *)plugs->unread.items;
        if (text[at] != '\n' || (at && text[at - 1] != '\n'))
            continue;
        text[at] = '\0';
        take_list(plugs, devices, text);
        pt_bytes_consume(&plugs->unread, at + 1);
        at = SIZE_MAX;
        changed = plugs->heard = true;
    }
    return changed;
}

void pt_plugs_stop(struct pt_plugs *plugs)
{
    pt_link_close(plugs->link, NULL);
    PT_VEC_FREE(&plugs->unread);
    plugs->link = NULL;
}

bool pt_plugs_add_attached(pt_devices *devices, bool checks_all, struct pt_error *err)
{
    struct pt_plugs plugs;
    if (!pt_plugs_start(&plugs, checks_all, err))
        return false;
    for (struct pollfd source = pt_plugs_poll(&plugs);
         plugs.link && !plugs.heard && poll(&source, 1, PATIENCE_MS) != 0;)
        pt_plugs_pump(&plugs, devices);
    pt_plugs_stop(&plugs);
    return true;
}
