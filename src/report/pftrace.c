#include "report/pftrace.h"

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
    struct pt_pftrace *pftrace;
    pt_bytes bytes;
};

static void put(struct message *message, const void *data, size_t size)
{
    if (size && !pt_bytes_append(&message->bytes, data, size))
        message->pftrace->out_of_memory = true;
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
    struct message packet = {.pftrace = content->pftrace}, whole = packet;
    if (field == PACKET_EVENT)
        add_integer(&packet, PACKET_TIMESTAMP, time_ns);
    add_integer(&packet, PACKET_SEQUENCE, 1);
    add_message(&packet, field, content);
    add_message(&whole, TRACE_PACKET, &packet);
    if (!whole.pftrace->out_of_memory)
        fwrite(whole.bytes.items, 1, whole.bytes.count, whole.pftrace->out);
    PT_VEC_FREE(&whole.bytes);
}

/* Adds what every track has to what is particular to this one. */
static uint64_t write_track(struct message *track, uint64_t parent, const char *name, uint32_t rank)
{
    add_integer(track, TRACK_UUID, ++track->pftrace->last_uuid);
    add_text(track, TRACK_NAME, name);
    if (parent)
        add_integer(track, TRACK_PARENT, parent);
    add_integer(track, TRACK_RANK, rank);
    write_packet(PACKET_TRACK, track, 0);
    return track->pftrace->last_uuid;
}

uint64_t pt_pftrace_group(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                          uint32_t rank)
{
    struct message track = {.pftrace = pftrace};
    add_integer(&track, TRACK_ORDERING, ORDERING_BY_RANK);
    return write_track(&track, parent, name, rank);
}

uint64_t pt_pftrace_counter(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                            uint32_t rank, const char *units)
{
    struct message track = {.pftrace = pftrace}, counter = track;
    add_text(&counter, COUNTER_UNITS, units);
    add_message(&track, TRACK_COUNTER, &counter);
    return write_track(&track, parent, name, rank);
}

static void keep_argument(struct message *argument, const char *name)
{
    struct message all = {argument->pftrace, argument->pftrace->arguments};
    add_text(argument, ARGUMENT_NAME, name);
    add_message(&all, EVENT_ARGUMENT, argument);
    all.pftrace->arguments = all.bytes;
}

void pt_pftrace_number(struct pt_pftrace *pftrace, const char *name, double value)
{
    struct message argument = {.pftrace = pftrace};
    if (!isfinite(value))
        return;
    if (value == round(value) && fabs(value) < 0x1p63)
        add_integer(&argument, ARGUMENT_INTEGER, (uint64_t)(int64_t)value);
    else
        add_real(&argument, ARGUMENT_REAL, value);
    keep_argument(&argument, name);
}

void pt_pftrace_text(struct pt_pftrace *pftrace, const char *name, const char *value)
{
    struct message argument = {.pftrace = pftrace};
    if (!*value)
        return;
    add_text(&argument, ARGUMENT_TEXT, value);
    keep_argument(&argument, name);
}

void pt_pftrace_flag(struct pt_pftrace *pftrace, const char *name, bool value)
{
    struct message argument = {.pftrace = pftrace};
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
static struct pt_pftrace_track *free_subtrack(struct pt_pftrace *pftrace,
                                              struct pt_pftrace_row *row, uint64_t start_ns)
{
    PT_EACH (track, &row->tracks)
        if (track->end_ns <= start_ns)
            return track;
    uint64_t uuid =
        write_track(&(struct message){.pftrace = pftrace}, row->parent, row->name, row->rank);
    return PT_APPEND(&row->tracks, (struct pt_pftrace_track){uuid, 0}) ? PT_LAST(&row->tracks)
                                                                       : NULL;
}

void pt_pftrace_slice(struct pt_pftrace *pftrace, struct pt_pftrace_row *row, const char *name,
                      uint64_t start_ns, uint64_t end_ns)
{
    struct pt_pftrace_track *track = free_subtrack(pftrace, row, start_ns);
    if (!track) {
        pftrace->out_of_memory = true;
        return;
    }
    struct message begin = {pftrace, pftrace->arguments};
    pftrace->arguments = (pt_bytes){0};
    track->end_ns = PT_MAX(start_ns, end_ns);
    add_text(&begin, EVENT_NAME, name);
    write_event(&begin, TYPE_BEGIN, track->uuid, start_ns);
    write_event(&(struct message){.pftrace = pftrace}, TYPE_END, track->uuid, track->end_ns);
}

void pt_pftrace_level(struct pt_pftrace *pftrace, uint64_t counter, uint64_t time_ns, double value)
{
    struct message event = {.pftrace = pftrace};
    add_real(&event, EVENT_LEVEL, value);
    write_event(&event, TYPE_COUNTER, counter, time_ns);
}

void pt_pftrace_row_free(struct pt_pftrace_row *row)
{
    PT_VEC_FREE(&row->tracks);
}

bool pt_pftrace_finish(struct pt_pftrace *pftrace, struct pt_error *err)
{
    PT_VEC_FREE(&pftrace->arguments);
    if (pftrace->out_of_memory)
        return PT_FAIL_MEMORY(err);
    return (fflush(pftrace->out) == 0 && !ferror(pftrace->out)) ||
           PT_FAIL_ERRNO(err, "cannot write the trace");
}
