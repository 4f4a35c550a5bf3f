#include "android/sink.h"

#include <stdarg.h>
#include <stdio.h>

bool pt_sink_remark(const struct pt_sink *sink, struct pt_error *err, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    return sink->take(sink->context, PT_RECORD(REMARK, .remark = {pt_id_of(0, format), text}), err);
}

bool pt_sink_too_many_windows(const struct pt_sink *sink, struct pt_error *err)
{
    return pt_sink_remark(sink, err, "Windows after the first %d are left out.", PT_MAX_WINDOWS);
}
