/* Turns records, and a profile in memory, into what a file may hold of them: nothing of the private
 * part (model/private.h). Each appends to *out, and is false when out of memory. */
#ifndef PT_STORE_REPACK_H
#define PT_STORE_REPACK_H
#include "model/profile.h"

bool pt_pack_public(pt_bytes *out, const struct pt_record *record);
/* Records that build the frame profile again, without its experiments and lists of draws. */
bool pt_pack_frame_profile(pt_bytes *out, const struct pt_profile *profile);
#endif
