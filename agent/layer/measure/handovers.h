/* Which parts of an image or a buffer two ownership transfers have in common. Their sizes and
 * counts must be numbers, and not "the rest". */
#ifndef PT_LAYER_HANDOVERS_H
#define PT_LAYER_HANDOVERS_H
#include "agent/layer/log/effects.h"

#define PT_MOST_HANDOVER_PIECES 5

/* Gives what `whole` covers and `other` does not, in pieces that do not overlap, and returns their
 * number. */
size_t pt_handover_without(struct pt_handover whole, const struct pt_handover *other,
                           struct pt_handover pieces[PT_MOST_HANDOVER_PIECES]);
#endif
