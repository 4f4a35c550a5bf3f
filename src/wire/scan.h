/* Finds where a MessagePack value ends, and holds it to the limits, before any of it is unpacked.
 * msgpack-c has no limits: it allocates whatever an array claims to hold. */
#ifndef PT_WIRE_SCAN_H
#define PT_WIRE_SCAN_H
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Of one message: */
#define PT_RPC_MAX_BYTES ((size_t)16 << 20)
#define PT_RPC_MAX_VALUES 1000000
#define PT_RPC_MAX_DEPTH 16

enum pt_read {
    PT_READ_MESSAGE,
    PT_READ_MORE, /* no whole message yet */
    PT_READ_ERROR,
};

/* All zeroes to begin. */
struct pt_scan {
    uint64_t bytes, values; /* that the headers so far claim */
    size_t depth;
    uint32_t left[PT_RPC_MAX_DEPTH]; /* the values to come in each open array or map */
};

/* `data` starts where the value does. After PT_READ_MORE, call it again when more has come. */
enum pt_read pt_scan_message(struct pt_scan *scan, const uint8_t *data, size_t size,
                             struct pt_error *err);
#endif
