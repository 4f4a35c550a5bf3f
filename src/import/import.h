/* Opens a file by its content: a profile, a dump of Android's gfxinfo, or a Perfetto trace. */
#ifndef PT_IMPORT_IMPORT_H
#define PT_IMPORT_IMPORT_H
#include "store/journal.h"

/* A dump or a trace may be gzipped. Free the journal after a failure too. */
bool pt_import_file(struct pt_journal *journal, const char *path, struct pt_error *err);
#endif
