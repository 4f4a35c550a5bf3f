/* Reads a program's output line by line, sends it to the host as log records, and keeps the last
 * lines for error messages. Never blocks. */
#ifndef PT_APP_OUTPUT_H
#define PT_APP_OUTPUT_H
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

#define PT_TAIL_LINES 6
#define PT_LINE_BYTES 400

struct pt_program_output {
    int fd;                                           /* -1 before the start and after the end */
    void (*on_line)(void *context, const char *line); /* optional */
    void *context;
    char line[PT_LINE_BYTES], tail[PT_TAIL_LINES][PT_LINE_BYTES];
    size_t lines;
    uint64_t log_second, logged; /* lines passed on to the host in that second */
};

/* Returns the program's end, which the caller closes; or -1, with *err set. */
int pt_program_output_open(struct pt_program_output *output, struct pt_error *err);
/* True if there was something to read. */
bool pt_program_output_read(struct pt_program_output *output);
/* For output that comes another way. */
void pt_program_output_add(struct pt_program_output *output, const char *text, size_t size);
/* Passes on a last line that has no newline. */
void pt_program_output_end_line(struct pt_program_output *output);
/* Appends the last lines, if there were any. */
void pt_program_output_quote(const struct pt_program_output *output, struct pt_error *err);
#endif
