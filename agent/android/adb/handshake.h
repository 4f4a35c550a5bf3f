/* Opens a direct connection to adbd. */
#ifndef PT_ADB_HANDSHAKE_H
#define PT_ADB_HANDSHAKE_H
#include "agent/android/adb/packet.h"

#define PT_ADB_ASK_TO_ALLOW "unlock the device, and accept \"Allow USB debugging?\" on its screen"
#define PT_ADB_UNAUTHORIZED                                                                        \
    "it is unauthorized. Unlock it, and accept \"Allow USB debugging?\" with \"Always allow\". "   \
    "If nothing asks, revoke the authorizations in its Developer options, and plug it in again"

struct pt_adb_terms {
    uint32_t max_payload;
    bool shell_v2;
    bool wants_tls; /* the reason for a failure: wireless debugging, which only a server speaks */
};

/* Greets the device on `wire`, and proves who we are if it asks. */
bool pt_adb_handshake(int wire, struct pt_adb_terms *terms, struct pt_error *err);
#endif
