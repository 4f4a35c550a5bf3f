#include "agent/android/adb/adb.h"

#include "agent/android/adb/handshake.h"
#include "agent/android/adb/io.h"
#include "agent/android/adb/server.h"
#include "agent/android/adb/usb.h"
#include "base/clock.h"
#include "base/process.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define PLUG "Plug it in with a data cable, and turn on USB debugging in its Developer options"

static bool has_server(void)
{
    struct pt_error unused;
    int fd = pt_adb_server_dial(&unused);
    bool found = fd >= 0;
    pt_close(&fd);
    return found;
}

static bool list_by_server(pt_adb_entries *out, struct pt_error *err)
{
    pt_bytes text = {0};
    bool ok = pt_adb_server_ask("host:devices-l", &text, err) &&
              (pt_adb_entries_parse((char *)text.items, out) || PT_FAIL_MEMORY(err));
    PT_VEC_FREE(&text);
    return ok;
}

bool pt_adb_list(pt_adb_entries *out, struct pt_error *err)
{
    return (has_server() ? list_by_server : pt_adb_usb_list)(out, err);
}

/* NULL unless it is HOST:PORT. */
static const char *port_of(const char *serial)
{
    const char *colon = strrchr(serial, ':');
    return colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")] ? colon + 1 : NULL;
}

static void explain_absence(const pt_adb_entries *all, const char *serial, struct pt_error *err)
{
    bool forbidden = false;
    if (!all->count) {
        pt_error_set(err, "no device is attached. " PLUG);
        return;
    }
    pt_error_set(err, "%s", *serial ? "it is not attached. These are:" : "name one of these:");
    PT_EACH (entry, all) {
        pt_error_append(err, "%s adb:%s", entry == all->items ? "" : ",", entry->serial);
        forbidden |= strcmp(entry->state, "no permissions") == 0;
    }
    if (forbidden)
        pt_error_append(err, ". One of them shows no serial, since " PT_ADB_NO_PERMISSIONS);
}

static bool find(bool (*list)(pt_adb_entries *, struct pt_error *), const char *serial,
                 struct pt_adb_entry *out, struct pt_error *err)
{
    pt_adb_entries all = {0};
    bool listed = list(&all, err), found = false;
    PT_EACH (entry, &all) {
        if (*serial ? strcmp(entry->serial, serial) == 0 : all.count == 1) {
            *out = *entry;
            found = true;
        }
    }
    if (listed && !found)
        explain_absence(&all, serial, err);
    PT_VEC_FREE(&all);
    return listed && found;
}

static bool is_in(const struct pt_adb_entry *entry, const char *state)
{
    return strcmp(entry->state, state) == 0;
}

static bool is_usable(const struct pt_adb_entry *entry, struct pt_error *err)
{
    if (is_in(entry, "unauthorized") || is_in(entry, "authorizing"))
        return PT_FAIL(err, PT_ADB_UNAUTHORIZED);
    if (is_in(entry, "no permissions"))
        return PT_FAIL(err, PT_ADB_NO_PERMISSIONS);
    if (is_in(entry, "offline") || is_in(entry, "connecting"))
        return PT_FAIL(err, "it is offline; plug it in again, or turn its USB debugging off and "
                            "on. Over a network, check that it is up, and its address");
    return is_in(entry, "device") ||
           PT_FAIL(err, "its state is \"%s\"; start it normally", entry->state);
}

/* A server takes a moment to greet a device, and the user longer to accept its key. */
static bool await_usable(const char *serial, struct pt_adb_entry *entry, struct pt_error *err)
{
    const uint64_t start_ns = pt_now_ns();
    for (bool told = false; find(list_by_server, serial, entry, err);) {
        const bool asking = is_in(entry, "unauthorized");
        if (is_usable(entry, err))
            return true;
        if (pt_now_ns() - start_ns > (2 + (asking ? pt_adb_patience.for_user_s : 0)) * PT_SECOND)
            break;
        if (asking && !told)
            pt_adb_say(PT_ADB_ASK_TO_ALLOW);
        told |= asking;
        if (!pt_adb_sleep(100, err))
            break;
    }
    return false;
}

/* The server says OKAY to a connection that fails, and the list then tells. */
static bool introduce(const char *serial, struct pt_error *err)
{
    struct pt_adb_entry entry;
    pt_bytes answer = {0};
    if (!port_of(serial) || find(list_by_server, serial, &entry, err))
        return true;
    bool ok = pt_adb_server_ask(pt_path_of("host:connect:%s", serial).text, &answer, err) &&
              (find(list_by_server, serial, &entry, err) ||
               PT_FAIL(err, "the adb server %s", (char *)answer.items));
    PT_VEC_FREE(&answer);
    return ok;
}

static bool connect_by_server(struct pt_adb *adb, const char *serial, struct pt_error *err)
{
    struct pt_adb_entry entry;
    pt_bytes features = {0};
    bool ok =
        introduce(serial, err) && await_usable(serial, &entry, err) &&
        pt_adb_server_ask(pt_path_of("host-serial:%s:features", entry.serial).text, &features, err);
    if (ok) {
        memcpy(adb->serial, entry.serial, sizeof adb->serial);
        adb->shell_v2 = pt_adb_has_feature((char *)features.items, "shell_v2");
    }
    PT_VEC_FREE(&features);
    return ok;
}

static int open_wire(struct pt_adb *adb, const char *serial, struct pt_error *err)
{
    const char *port = port_of(serial);
    struct pt_adb_entry entry;
    if (!port) {
        if (!find(pt_adb_usb_list, serial, &entry, err) || !is_usable(&entry, err))
            return -1;
        memcpy(adb->serial, entry.serial, sizeof adb->serial);
        return pt_adb_usb_open(entry.serial, err);
    }
    const int brackets = *serial == '[';
    struct pt_path host =
        pt_path_of("%.*s", (int)(port - serial) - 1 - 2 * brackets, serial + brackets);
    snprintf(adb->serial, sizeof adb->serial, "%s", serial);
    int wire = pt_adb_dial(host.text, port, err);
    if (wire < 0)
        pt_error_append(err, "; check that its adbd listens there (on a phone: `adb tcpip 5555`)");
    return wire;
}

static bool start_server(const char *program)
{
    struct pt_error unused;
    struct pt_spawn spawn = {(char *[]){(char *)program, "start-server", NULL},
                             .streams = {-1, -1, -1}};
    pid_t pid = pt_process_start(&spawn, &unused);
    return pid > 0 && waitpid(pid, NULL, 0) == pid && has_server();
}

bool pt_adb_connect(struct pt_adb *adb, const char *serial, const char *program,
                    struct pt_error *err)
{
    struct pt_adb_terms terms = {0};
    *adb = (struct pt_adb){0};
    if (has_server())
        return connect_by_server(adb, serial, err);
    int wire = open_wire(adb, serial, err);
    if (wire >= 0 && pt_adb_handshake(wire, &terms, err)) {
        adb->shell_v2 = terms.shell_v2;
        return (adb->mux = pt_adb_mux_start(wire, terms.max_payload, err));
    }
    pt_close(&wire);
    return terms.wants_tls && port_of(serial) && start_server(program) &&
           connect_by_server(adb, serial, err);
}

void pt_adb_close(struct pt_adb *adb)
{
    pt_adb_mux_stop(adb->mux);
    pt_adb_usb_finish();
    *adb = (struct pt_adb){0};
}

static int open_transport(const struct pt_adb *adb, struct pt_error *err)
{
    int fd = pt_adb_server_dial(err);
    if (fd >= 0 && !pt_adb_request(fd, pt_path_of("host:transport:%s", adb->serial).text, err))
        pt_close(&fd);
    return fd;
}

int pt_adb_open(const struct pt_adb *adb, const char *service, struct pt_error *err)
{
    int fd = adb->mux ? pt_adb_mux_socket(adb->mux, err) : open_transport(adb, err);
    if (fd >= 0 && !pt_adb_request(fd, service, err))
        pt_close(&fd);
    return fd;
}

const char *pt_adb_say_loss(const struct pt_adb *adb)
{
    const char *ending = adb->mux ? pt_adb_mux_ending(adb->mux) : NULL;
    return ending ? ending : "the device was unplugged, or the adb server has ended";
}
