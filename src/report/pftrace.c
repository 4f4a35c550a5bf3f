#include "report/pftrace.h"

#include <string.h>

/* Values of Perfetto's enumerations. */
enum {
    ORDERING_BY_RANK = 3,
    TYPE_BEGIN = 1,
    TYPE_END = 2,
    TYPE_COUNTER = 4,
};

struct file_buffer {
    ProtobufCBuffer base;
    FILE *file;
};

static void append_to_file(ProtobufCBuffer *buffer, size_t size, const uint8_t *data)
{
    fwrite(data, 1, size, ((struct file_buffer *)buffer)->file);
}

/* Traces that follow each other in a file are one trace, so each holds a single packet. */
static void write_packet(struct pt_pftrace *pftrace, Pb__WrittenPacket *packet)
{
    struct file_buffer buffer = {{append_to_file}, pftrace->out};
    Pb__WrittenTrace trace = PB__WRITTEN_TRACE__INIT;
    packet->sequence = 1;
    trace.n_packets = 1;
    trace.packets = &packet;
    pb__written_trace__pack_to_buffer(&trace, &buffer.base);
}

/* Adds what every track has to what is particular to this one. */
static uint64_t write_track(struct pt_pftrace *pftrace, Pb__TrackDescriptor *track, uint64_t parent,
                            const char *name, uint32_t rank)
{
    Pb__WrittenPacket packet = PB__WRITTEN_PACKET__INIT;
    track->uuid = ++pftrace->last_uuid;
    track->name = (char *)name;
    track->has_parent = parent != 0;
    track->parent = parent;
    track->rank = rank;
    packet.track = track;
    write_packet(pftrace, &packet);
    return track->uuid;
}

uint64_t pt_pftrace_group(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                          uint32_t rank)
{
    Pb__TrackDescriptor track = PB__TRACK_DESCRIPTOR__INIT;
    track.has_child_ordering = true;
    track.child_ordering = ORDERING_BY_RANK;
    return write_track(pftrace, &track, parent, name, rank);
}

uint64_t pt_pftrace_counter(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                            uint32_t rank, const char *units)
{
    Pb__TrackDescriptor track = PB__TRACK_DESCRIPTOR__INIT;
    Pb__CounterDescriptor counter = PB__COUNTER_DESCRIPTOR__INIT;
    counter.units = (char *)units;
    track.counter = &counter;
    return write_track(pftrace, &track, parent, name, rank);
}

/* The copy is one allocation, with its name and any text after it. */
static void keep_argument(struct pt_pftrace *pftrace, const Pb__Argument *argument,
                          const char *name, const char *text)
{
    const size_t name_size = strlen(name) + 1, text_size = text ? strlen(text) + 1 : 0;
    Pb__Argument *copy = malloc(sizeof *copy + name_size + text_size);
    if (!copy || !PT_APPEND(&pftrace->arguments, copy)) {
        free(copy);
        pftrace->out_of_memory = true;
        return;
    }
    *copy = *argument;
    copy->name = memcpy(copy + 1, name, name_size);
    copy->text = text ? memcpy(copy->name + name_size, text, text_size) : NULL;
}

static void drop_arguments(struct pt_pftrace *pftrace)
{
    PT_EACH (argument, &pftrace->arguments)
        free(*argument);
    pftrace->arguments.count = 0;
}

void pt_pftrace_number(struct pt_pftrace *pftrace, const char *name, double value)
{
    Pb__Argument argument = PB__ARGUMENT__INIT;
    if (!isfinite(value))
        return;
    argument.has_whole = value == round(value) && fabs(value) < 0x1p63;
    argument.whole = argument.has_whole ? (int64_t)value : 0;
    argument.has_real = !argument.has_whole;
    argument.real = value;
    keep_argument(pftrace, &argument, name, NULL);
}

void pt_pftrace_text(struct pt_pftrace *pftrace, const char *name, const char *value)
{
    const Pb__Argument argument = PB__ARGUMENT__INIT;
    if (*value)
        keep_argument(pftrace, &argument, name, value);
}

void pt_pftrace_flag(struct pt_pftrace *pftrace, const char *name, bool value)
{
    Pb__Argument argument = PB__ARGUMENT__INIT;
    argument.has_flag = true;
    argument.flag = value;
    keep_argument(pftrace, &argument, name, NULL);
}

static void write_event(struct pt_pftrace *pftrace, Pb__TrackEvent *event, uint32_t type,
                        uint64_t track, uint64_t time_ns)
{
    Pb__WrittenPacket packet = PB__WRITTEN_PACKET__INIT;
    event->type = type;
    event->track = track;
    packet.has_timestamp = true;
    packet.timestamp = time_ns;
    packet.event = event;
    write_packet(pftrace, &packet);
}

/* One of the row's tracks that is free at that time. NULL when out of memory. */
static struct pt_pftrace_track *find_track(struct pt_pftrace *pftrace, struct pt_pftrace_row *row,
                                           uint64_t start_ns)
{
    PT_EACH (track, &row->tracks)
        if (track->end_ns <= start_ns)
            return track;
    Pb__TrackDescriptor descriptor = PB__TRACK_DESCRIPTOR__INIT;
    const uint64_t uuid = write_track(pftrace, &descriptor, row->parent, row->name, row->rank);
    return PT_APPEND(&row->tracks, (struct pt_pftrace_track){uuid, 0}) ? PT_LAST(&row->tracks)
                                                                       : NULL;
}

void pt_pftrace_slice(struct pt_pftrace *pftrace, struct pt_pftrace_row *row, const char *name,
                      uint64_t start_ns, uint64_t end_ns)
{
    Pb__TrackEvent begin = PB__TRACK_EVENT__INIT, end = PB__TRACK_EVENT__INIT;
    struct pt_pftrace_track *track = find_track(pftrace, row, start_ns);
    if (!track) {
        pftrace->out_of_memory = true;
        return;
    }
    track->end_ns = PT_MAX(start_ns, end_ns);
    begin.name = (char *)name;
    begin.n_arguments = pftrace->arguments.count;
    begin.arguments = pftrace->arguments.items;
    write_event(pftrace, &begin, TYPE_BEGIN, track->uuid, start_ns);
    write_event(pftrace, &end, TYPE_END, track->uuid, track->end_ns);
    drop_arguments(pftrace);
}

void pt_pftrace_level(struct pt_pftrace *pftrace, uint64_t counter, uint64_t time_ns, double value)
{
    Pb__TrackEvent event = PB__TRACK_EVENT__INIT;
    event.has_level = true;
    event.level = value;
    write_event(pftrace, &event, TYPE_COUNTER, counter, time_ns);
}

void pt_pftrace_row_free(struct pt_pftrace_row *row)
{
    PT_VEC_FREE(&row->tracks);
}

bool pt_pftrace_finish(struct pt_pftrace *pftrace, struct pt_error *err)
{
    drop_arguments(pftrace);
    PT_VEC_FREE(&pftrace->arguments);
    if (pftrace->out_of_memory)
        return PT_FAIL_MEMORY(err);
    return (fflush(pftrace->out) == 0 && !ferror(pftrace->out)) ||
           PT_FAIL_ERRNO(err, "cannot write the trace");
}
