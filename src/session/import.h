/* Opens a file by its content: a profile, a dump of Android's gfxinfo, or a Perfetto trace. */
#ifndef PT_SESSION_IMPORT_H
#define PT_SESSION_IMPORT_H
#include "session/journal.h"

/* Fills the journal's profile from its path. A dump or a trace may be gzipped. */
bool pt_import_file(struct pt_journal *journal, struct pt_error *err);
#endif
