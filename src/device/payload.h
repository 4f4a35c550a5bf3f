/* The files that are copied to another machine: the agent with its layer and sample, or
 * passtime-adb with the kits for Android. */
#ifndef PT_DEVICE_PAYLOAD_H
#define PT_DEVICE_PAYLOAD_H
#include "base/error.h"
#include "base/vec.h"

struct pt_payload_file {
    char name[80]; /* where it goes, from the program's folder */
    pt_bytes bytes;
};

/* All that one architecture needs. The program comes last. */
struct pt_kit {
    char machine[80];
    PT_VEC(struct pt_payload_file) files;
};

/* All zeroes is empty. */
struct pt_payload {
    const char *program;
    PT_VEC(struct pt_kit) kits; /* this machine's own, and those that were cross-built */
    char build[17];             /* hexadecimal; changes with any of the files */
};

/* Free it after a failure too. */
bool pt_payload_load(struct pt_payload *payload, bool bridge, struct pt_error *err);
void pt_payload_free(struct pt_payload *payload);

/* The kit that runs on a system such as "Linux x86_64 glibc 2.36". If none does, NULL, and *err
 * says what to install there. */
const struct pt_kit *pt_payload_choose(const struct pt_payload *payload, const char *system,
                                       struct pt_error *err);
#endif
