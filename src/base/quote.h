#ifndef PT_BASE_QUOTE_H
#define PT_BASE_QUOTE_H
#include "base/file.h"

/* The word as a POSIX shell must be given it. One that does not fit is cut, but stays one word; it
 * then makes any command longer than ADB takes. */
struct pt_path pt_quoted(const char *word);
#endif
