/* The files that a device needs: the agent, the layer and the sample of this build. */
#ifndef PT_LINK_PAYLOAD_H
#define PT_LINK_PAYLOAD_H
#include "base/error.h"
#include "base/vec.h"

#define PT_PAYLOAD_FILES 3

struct pt_payload {
    struct {
        const char *name;
        pt_bytes bytes;
    } files[PT_PAYLOAD_FILES];
    char build[8 * PT_PAYLOAD_FILES + 1]; /* hexadecimal; changes with any of the files */
};

/* Free it after a failure too. */
bool pt_payload_load(struct pt_payload *payload, struct pt_error *err);
void pt_payload_free(struct pt_payload *payload);

/* Whether it can run on a system such as "Linux x86_64 glibc 2.36". If not, *err says what to
 * install there. */
bool pt_payload_suits(const struct pt_payload *payload, const char *system, struct pt_error *err);
#endif
