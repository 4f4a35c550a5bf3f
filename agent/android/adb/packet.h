/* The bytes of ADB: messages, banners, shell packets and a server's list of devices. No I/O. */
#ifndef PT_ADB_PACKET_H
#define PT_ADB_PACKET_H
#include "base/error.h"
#include "base/vec.h"

#define PT_ADB_HEADER_BYTES 24U
#define PT_ADB_MAX_PAYLOAD (1U << 20)
#define PT_ADB_VERSION 0x01000001U
#define PT_ADB_MAX_LISTED 256

/* Four letters, as a little-endian number. */
#define PT_ADB_ID(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum pt_adb_command {
    PT_ADB_CNXN = PT_ADB_ID('C', 'N', 'X', 'N'),
    PT_ADB_AUTH = PT_ADB_ID('A', 'U', 'T', 'H'),
    PT_ADB_STLS = PT_ADB_ID('S', 'T', 'L', 'S'),
    PT_ADB_OPEN = PT_ADB_ID('O', 'P', 'E', 'N'),
    PT_ADB_OKAY = PT_ADB_ID('O', 'K', 'A', 'Y'),
    PT_ADB_WRTE = PT_ADB_ID('W', 'R', 'T', 'E'),
    PT_ADB_CLSE = PT_ADB_ID('C', 'L', 'S', 'E'),
};

struct pt_adb_header {
    uint32_t command, arg0, arg1;
    uint32_t length; /* of the payload that follows */
};

void pt_adb_header_pack(struct pt_adb_header header, const uint8_t *payload,
                        uint8_t out[PT_ADB_HEADER_BYTES]);
bool pt_adb_header_parse(const uint8_t bytes[PT_ADB_HEADER_BYTES], struct pt_adb_header *out,
                         struct pt_error *err);

/* Whether a banner, or a server's list of features, names the feature. */
bool pt_adb_has_feature(const char *features, const char *name);

enum pt_adb_channel {
    PT_ADB_STDIN,
    PT_ADB_STDOUT,
    PT_ADB_STDERR,
    PT_ADB_EXIT,
    PT_ADB_END_STDIN,
};

#define PT_ADB_SHELL_HEADER_BYTES 5U

/* Splits a shell stream of version 2, however it is cut. All zeroes is ready for use. */
struct pt_adb_splitter {
    uint8_t header[PT_ADB_SHELL_HEADER_BYTES];
    size_t have;
    uint32_t left; /* of the current packet */
};

struct pt_adb_piece {
    enum pt_adb_channel channel;
    const uint8_t *data;
    size_t size;
};

/* Takes the next piece off the front of *rest. False when that is used up. */
bool pt_adb_split(struct pt_adb_splitter *splitter, struct pt_adb_piece *rest,
                  struct pt_adb_piece *out);

/* None of its text is clean. */
struct pt_adb_entry {
    char serial[128];
    char state[32]; /* as adb says it: "device", "unauthorized", "offline", "no permissions"… */
    char model[64];
};

typedef PT_VEC(struct pt_adb_entry) pt_adb_entries;

/* Appends the answer to `host:devices-l`. False when out of memory. */
bool pt_adb_entries_parse(const char *text, pt_adb_entries *out);
#endif
