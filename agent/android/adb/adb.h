/* A device that runs adbd: through an adb server if one is running, or else directly, over USB or
 * TCP. Every call blocks, and waits as adb/io.h says. SIGPIPE must be ignored. */
#ifndef PT_ADB_ADB_H
#define PT_ADB_ADB_H
#include "agent/android/adb/mux.h"
#include "agent/android/adb/packet.h"

/* All zeroes is closed. */
struct pt_adb {
    char serial[sizeof(struct pt_adb_entry){0}.serial];
    struct pt_adb_mux *mux; /* NULL through a server */
    bool shell_v2;
};

/* Appends the devices that are attached. */
bool pt_adb_list(pt_adb_entries *out, struct pt_error *err);

/* `serial` may be HOST:PORT, or "" for the only device. `program` is adb, which is run only to
 * start a server for a device that needs TLS. */
bool pt_adb_connect(struct pt_adb *adb, const char *serial, const char *program,
                    struct pt_error *err);
void pt_adb_close(struct pt_adb *adb);

/* A socket for a service, such as "sync:". -1, with *err set, on failure. */
int pt_adb_open(const struct pt_adb *adb, const char *service, struct pt_error *err);
/* Why a stream that should have lasted has ended. */
const char *pt_adb_say_loss(const struct pt_adb *adb);
#endif
