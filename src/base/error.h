/* An error on its way up to the one place that shows it. */
#ifndef PT_BASE_ERROR_H
#define PT_BASE_ERROR_H
#include <stdbool.h>

#define PT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

struct pt_error {
    char message[2048]; /* the cause, then the next step; may have several lines */
};

void pt_error_set(struct pt_error *err, const char *format, ...) PT_PRINTF(2);
/* Like pt_error_set, followed by ": " and the text of errno. */
void pt_error_errno(struct pt_error *err, const char *format, ...) PT_PRINTF(2);
/* Puts context before the message, and keeps the cause after a colon. */
void pt_error_prefix(struct pt_error *err, const char *format, ...) PT_PRINTF(2);
void pt_error_append(struct pt_error *err, const char *format, ...) PT_PRINTF(2);

/* These set the error and are false, for `return PT_FAIL(err, ...)`. */
#define PT_FAIL(err, ...) (pt_error_set(err, __VA_ARGS__), false)
#define PT_FAIL_ERRNO(err, ...) (pt_error_errno(err, __VA_ARGS__), false)
#define PT_FAIL_MEMORY(err) PT_FAIL(err, "out of memory")
#endif
