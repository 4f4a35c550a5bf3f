/* What a recording knows of its slow frames besides their bars. No I/O. */
#ifndef PT_MODEL_EVIDENCE_H
#define PT_MODEL_EVIDENCE_H
#include "wire/records.h"

#define PT_KEPT_EVIDENCE 256 /* half of them the newest, and half the longest */

struct pt_clue {
    struct pt_record record; /* a stall or a slow frame */
    uint64_t length_ns;
};

typedef PT_VEC(struct pt_clue) pt_clues; /* in the order of their coming */

/* Moves the record's content in. With `bounded`, the list never holds more than twice
 * PT_KEPT_EVIDENCE. False when out of memory. */
bool pt_clues_add(pt_clues *clues, struct pt_record *record, bool bounded);
void pt_clues_free(pt_clues *clues);
#endif
