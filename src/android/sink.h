/* Where the readers of Android's formats put the records of wire/recording.h. */
#ifndef PT_ANDROID_SINK_H
#define PT_ANDROID_SINK_H
#include "base/error.h"
#include "wire/records.h"

struct pt_sink {
    /* The record is borrowed, its text is not clean, and a string in it may be NULL. */
    bool (*take)(void *context, const struct pt_record *record, struct pt_error *err);
    void *context;
};

/* Sends a remark, which replaces an earlier one with the same format. */
bool pt_sink_remark(const struct pt_sink *sink, struct pt_error *err, const char *format, ...)
    PT_PRINTF(3);
/* The remark that no more windows can be had. */
bool pt_sink_too_many_windows(const struct pt_sink *sink, struct pt_error *err);
#endif
