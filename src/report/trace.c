#include "report/trace.h"

#include "base/endian.h"

#include <math.h>
#include <string.h>

/* The numbers of fields and values in Perfetto's protos/perfetto/trace/. */
enum {
    TRACE_PACKET = 1,

    PACKET_TIMESTAMP = 8,
    PACKET_SEQUENCE = 10,
    PACKET_EVENT = 11,
    PACKET_TRACK = 60,

    TRACK_UUID = 1,
    TRACK_NAME = 2,
    TRACK_PARENT = 5,
    TRACK_COUNTER = 8,
    TRACK_ORDERING = 11,
    TRACK_RANK = 12,
    ORDERING_BY_RANK = 3,
    COUNTER_UNITS = 6,

    EVENT_ARGUMENT = 4,
    EVENT_TYPE = 9,
    EVENT_TRACK = 11,
    EVENT_NAME = 23,
    EVENT_LEVEL = 44,
    TYPE_BEGIN = 1,
    TYPE_END = 2,
    TYPE_COUNTER = 4,

    ARGUMENT_FLAG = 2,
    ARGUMENT_INTEGER = 4,
    ARGUMENT_REAL = 5,
    ARGUMENT_TEXT = 6,
    ARGUMENT_NAME = 10,
};

/* A protobuf message in the making. */
struct message {
    struct pt_trace *trace;
    pt_bytes bytes;
};

static void put(struct message *message, const void *data, size_t size)
{
    if (size && !pt_bytes_append(&message->bytes, data, size))
        message->trace->out_of_memory = true;
}

static void put_varint(struct message *message, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        put(message, &(uint8_t){(uint8_t)(value | 0x80)}, 1);
    put(message, &(uint8_t){(uint8_t)value}, 1);
}

static void add_integer(struct message *message, uint32_t field, uint64_t value)
{
    put_varint(message, field << 3);
    put_varint(message, value);
}

static void add_real(struct message *message, uint32_t field, double value)
{
    uint64_t bits;
    uint8_t little[sizeof bits];
    memcpy(&bits, &value, sizeof bits);
    pt_put_u64(little, bits);
    put_varint(message, field << 3 | 1);
    put(message, little, sizeof little);
}

static void add_bytes(struct message *message, uint32_t field, const void *data, size_t size)
{
    put_varint(message, field << 3 | 2);
    put_varint(message, size);
    put(message, data, size);
}

static void add_text(struct message *message, uint32_t field, const char *text)
{
    add_bytes(message, field, text, strlen(text));
}

/* Frees the inner one. */
static void add_message(struct message *message, uint32_t field, struct message *inner)
{
    add_bytes(message, field, inner->bytes.items, inner->bytes.count);
    PT_VEC_FREE(&inner->bytes);
}

static void write_packet(uint32_t field, struct message *content, uint64_t time_ns)
{
    struct message packet = {.trace = content->trace}, whole = packet;
    if (field == PACKET_EVENT)
        add_integer(&packet, PACKET_TIMESTAMP, time_ns);
    add_integer(&packet, PACKET_SEQUENCE, 1);
    add_message(&packet, field, content);
    add_message(&whole, TRACE_PACKET, &packet);
    if (!whole.trace->out_of_memory)
        fwrite(whole.bytes.items, 1, whole.bytes.count, whole.trace->out);
    PT_VEC_FREE(&whole.bytes);
}

/* Adds what every track has to what is particular to this one. */
static uint64_t write_track(struct message *track, uint64_t parent, const char *name, uint32_t rank)
{
    add_integer(track, TRACK_UUID, ++track->trace->last_uuid);
    add_text(track, TRACK_NAME, name);
    if (parent)
        add_integer(track, TRACK_PARENT, parent);
    add_integer(track, TRACK_RANK, rank);
    write_packet(PACKET_TRACK, track, 0);
    return track->trace->last_uuid;
}

uint64_t pt_trace_group(struct pt_trace *trace, uint64_t parent, const char *name, uint32_t rank)
{
    struct message track = {.trace = trace};
    add_integer(&track, TRACK_ORDERING, ORDERING_BY_RANK);
    return write_track(&track, parent, name, rank);
}

uint64_t pt_trace_counter(struct pt_trace *trace, uint64_t parent, const char *name, uint32_t rank,
                          const char *units)
{
    struct message track = {.trace = trace}, counter = track;
    add_text(&counter, COUNTER_UNITS, units);
    add_message(&track, TRACK_COUNTER, &counter);
    return write_track(&track, parent, name, rank);
}

static void keep_argument(struct message *argument, const char *name)
{
    struct message all = {argument->trace, argument->trace->arguments};
    add_text(argument, ARGUMENT_NAME, name);
    add_message(&all, EVENT_ARGUMENT, argument);
    all.trace->arguments = all.bytes;
}

void pt_trace_number(struct pt_trace *trace, const char *name, double value)
{
    struct message argument = {.trace = trace};
    if (!isfinite(value))
        return;
    if (value == round(value) && fabs(value) < 0x1p63)
        add_integer(&argument, ARGUMENT_INTEGER, (uint64_t)(int64_t)value);
    else
        add_real(&argument, ARGUMENT_REAL, value);
    keep_argument(&argument, name);
}

void pt_trace_text(struct pt_trace *trace, const char *name, const char *value)
{
    struct message argument = {.trace = trace};
    if (!*value)
        return;
    add_text(&argument, ARGUMENT_TEXT, value);
    keep_argument(&argument, name);
}

void pt_trace_flag(struct pt_trace *trace, const char *name, bool value)
{
    struct message argument = {.trace = trace};
    add_integer(&argument, ARGUMENT_FLAG, value);
    keep_argument(&argument, name);
}

static void write_event(struct message *event, uint32_t type, uint64_t track, uint64_t time_ns)
{
    add_integer(event, EVENT_TYPE, type);
    add_integer(event, EVENT_TRACK, track);
    write_packet(PACKET_EVENT, event, time_ns);
}

/* NULL when out of memory. */
static struct pt_trace_lane *free_lane(struct pt_trace *trace, struct pt_trace_row *row,
                                       uint64_t start_ns)
{
    PT_EACH (lane, &row->lanes)
        if (lane->end_ns <= start_ns)
            return lane;
    uint64_t uuid =
        write_track(&(struct message){.trace = trace}, row->parent, row->name, row->rank);
    return PT_APPEND(&row->lanes, (struct pt_trace_lane){uuid, 0}) ? PT_LAST(&row->lanes) : NULL;
}

void pt_trace_slice(struct pt_trace *trace, struct pt_trace_row *row, const char *name,
                    uint64_t start_ns, uint64_t end_ns)
{
    struct pt_trace_lane *lane = free_lane(trace, row, start_ns);
    if (!lane) {
        trace->out_of_memory = true;
        return;
    }
    struct message begin = {trace, trace->arguments};
    trace->arguments = (pt_bytes){0};
    lane->end_ns = PT_MAX(start_ns, end_ns);
    add_text(&begin, EVENT_NAME, name);
    write_event(&begin, TYPE_BEGIN, lane->uuid, start_ns);
    write_event(&(struct message){.trace = trace}, TYPE_END, lane->uuid, lane->end_ns);
}

void pt_trace_level(struct pt_trace *trace, uint64_t counter, uint64_t time_ns, double value)
{
    struct message event = {.trace = trace};
    add_real(&event, EVENT_LEVEL, value);
    write_event(&event, TYPE_COUNTER, counter, time_ns);
}

void pt_trace_row_free(struct pt_trace_row *row)
{
    PT_VEC_FREE(&row->lanes);
}

bool pt_trace_finish(struct pt_trace *trace, struct pt_error *err)
{
    PT_VEC_FREE(&trace->arguments);
    if (trace->out_of_memory)
        return PT_FAIL_MEMORY(err);
    return (fflush(trace->out) == 0 && !ferror(trace->out)) ||
           PT_FAIL_ERRNO(err, "cannot write the trace");
}
