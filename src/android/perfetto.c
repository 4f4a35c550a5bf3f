/* Cuts a trace into packets, unpacks those that are compressed, and hands each to its reader. */
#include "android/reader.h"

#include <inttypes.h>
#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    PACKET_TAG = 1 << 3 | 2,
    LONGEST_HEAD = 11,
    STATE_CLEARED = 1, /* among a sequence's flags */
    FIRST_ROOM = 1 << 18,
};

/* What protobuf-c may take for one packet, whose smallest parts grow fifty times. */
#define MOST_DECODED_BYTES ((size_t)256 << 20)

enum framing {
    WHOLE,
    PARTIAL,
    BROKEN,
};

/* `*head` and `*length` are 0 until they are known. */
static enum framing frame(const uint8_t *data, size_t size, size_t *head, uint64_t *length)
{
    uint64_t value = 0;
    *head = 0;
    *length = 0;
    if (size && data[0] != PACKET_TAG)
        return BROKEN;
    for (size_t i = 1; i < PT_MIN(size, LONGEST_HEAD); i++) {
        value |= (uint64_t)(data[i] & 0x7f) << 7 * (i - 1);
        if (data[i] < 0x80) {
            *head = i + 1;
            *length = value;
            return value <= size - *head ? WHOLE : PARTIAL;
        }
    }
    return size < LONGEST_HEAD ? PARTIAL : BROKEN;
}

static void *take_memory(void *left, size_t size)
{
    const size_t cost = PT_MIN(size + 16, *(size_t *)left);
    *(size_t *)left -= cost;
    return *(size_t *)left ? malloc(size) : NULL;
}

static void give_memory(void *left, void *memory)
{
    (void)left;
    free(memory);
}

/* NULL if it is damaged, or takes too much. */
static Pb__Packet *decode(const uint8_t *data, size_t size)
{
    size_t left = MOST_DECODED_BYTES;
    return pb__packet__unpack(&(ProtobufCAllocator){take_memory, give_memory, &left}, size, data);
}

bool pt_perfetto_recognise(const uint8_t *data, size_t size)
{
    size_t head, packets = 0;
    uint64_t length;
    enum framing framing;
    while ((framing = frame(data, size, &head, &length)) == WHOLE && packets < 3) {
        Pb__Packet *packet = decode(data + head, length);
        if (!packet)
            return false;
        pb__packet__free_unpacked(packet, NULL);
        data += head + length;
        size -= head + length;
        packets++;
    }
    return packets == 3 ||
           (framing != BROKEN && (packets || (length > size && size >= FIRST_ROOM)));
}

static void clear_sequence(struct pt_reading_sequence *sequence)
{
    sequence->clock = 0;
    pt_map_free(&sequence->labels, NULL);
    pt_map_free(&sequence->counters, NULL);
    pt_map_free(&sequence->gpus, free);
}

static void free_sequence(void *sequence)
{
    clear_sequence(sequence);
    free(sequence);
}

static void read_in_sequence(struct pt_perfetto *trace, const Pb__Packet *packet)
{
    struct pt_reading_sequence *sequence =
        pt_reading_note(trace, &trace->sequences, packet->sequence + 1ULL, sizeof *sequence);
    if (!sequence)
        return;
    /* A sequence's first packet always says that the one before was dropped. */
    if (packet->previous_dropped && sequence->has_had_data) {
        trace->losses++;
        trace->breaks += packet->ftrace != NULL;
    }
    sequence->has_had_data |=
        packet->ftrace || packet->counter_event || packet->stage_event || packet->timeline;
    if (packet->state_cleared || packet->sequence_flags & STATE_CLEARED)
        clear_sequence(sequence);
    if (packet->defaults)
        sequence->clock = packet->defaults->clock;
    if (packet->clock_snapshot)
        pt_reading_add_snapshot(trace, packet->clock_snapshot, packet->sequence);
    if (packet->ftrace)
        pt_reading_add_ftrace(trace, packet->ftrace);
    if (packet->process_tree)
        pt_reading_add_processes(trace, packet->process_tree);
    if (packet->timeline)
        pt_reading_add_timeline(trace, sequence, packet);
    pt_reading_add_gpu(trace, sequence, packet);
}

static bool make_room(struct pt_perfetto *trace, pt_bytes *out)
{
    if (out->count >= PT_PERFETTO_MAX_PACKET ||
        !pt_may_unpack(trace->fed_bytes, trace->unpacked_bytes + out->count))
        pt_reading_fail(trace, "it unpacks to more than %zu MiB a packet, or 100 times its size",
                        PT_PERFETTO_MAX_PACKET >> 20);
    else if (!PT_RESERVE(out, out->count ? 1 : FIRST_ROOM))
        pt_reading_fail(trace, "out of memory");
    return !trace->failed;
}

static bool unpack_zlib(struct pt_perfetto *trace, ProtobufCBinaryData packed, pt_bytes *out)
{
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.len};
    int status = inflateInit(&stream);
    while (status == Z_OK && make_room(trace, out)) {
        stream.next_out = out->items + out->count;
        stream.avail_out = (uInt)(out->capacity - out->count);
        status = inflate(&stream, Z_NO_FLUSH);
        out->count = out->capacity - stream.avail_out;
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static bool unpack_zstd(struct pt_perfetto *trace, ProtobufCBinaryData packed, pt_bytes *out)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {packed.data, packed.len, 0};
    size_t status = 1;
    for (bool more = context; more && make_room(trace, out);) {
        ZSTD_outBuffer room = {out->items, out->capacity, out->count};
        status = ZSTD_decompressStream(context, &room, &in);
        out->count = room.pos;
        more = !ZSTD_isError(status) && (in.pos < in.size || (status && room.pos == room.size));
    }
    ZSTD_freeDCtx(context);
    return status == 0;
}

static size_t read_packets(struct pt_perfetto *trace, const uint8_t *data, size_t size, bool inner);

static void read_compressed(struct pt_perfetto *trace, const Pb__Packet *packet)
{
    pt_bytes plain = {0};
    const bool whole = packet->has_deflated ? unpack_zlib(trace, packet->deflated, &plain)
                                            : unpack_zstd(trace, packet->zstd, &plain);
    trace->unpacked_bytes += plain.count;
    trace->damaged += !whole || (plain.items &&
                                 read_packets(trace, plain.items, plain.count, true) < plain.count);
    PT_VEC_FREE(&plain);
}

/* Returns the bytes of the whole packets. */
static size_t read_packets(struct pt_perfetto *trace, const uint8_t *data, size_t size, bool inner)
{
    size_t used = 0, head;
    uint64_t length;
    while (!trace->failed && used < size) {
        const enum framing framing = frame(data + used, size - used, &head, &length);
        if (length > PT_PERFETTO_MAX_PACKET)
            pt_reading_fail(trace, "it is damaged, or has a packet of more than %zu MiB",
                            PT_PERFETTO_MAX_PACKET >> 20);
        trace->derailed |= framing == BROKEN && !inner;
        if (framing != WHOLE || trace->failed)
            break;
        Pb__Packet *packet = decode(data + used + head, length);
        const bool compressed = packet && (packet->has_deflated || packet->has_zstd);
        const uint64_t damaged = trace->damaged;
        trace->packets += !compressed;
        if (!packet || (compressed && inner))
            trace->damaged++;
        else
            (compressed ? read_compressed : read_in_sequence)(trace, packet);
        trace->breaks += trace->damaged > damaged;
        pb__packet__free_unpacked(packet, NULL);
        used += head + length;
    }
    return used;
}

struct pt_perfetto *pt_perfetto_new(const struct pt_sink *sink, bool monotonic)
{
    struct pt_perfetto *trace = calloc(1, sizeof *trace);
    if (trace) {
        trace->sink = *sink;
        trace->monotonic = monotonic;
    }
    return trace;
}

static bool conclude(const struct pt_perfetto *trace, struct pt_error *err)
{
    return !trace->failed || PT_FAIL(err, "%s", trace->error.message);
}

bool pt_perfetto_feed(struct pt_perfetto *trace, const uint8_t *data, size_t size,
                      struct pt_error *err)
{
    trace->fed_bytes += size;
    if (trace->derailed || !size)
        return true;
    if (!pt_bytes_append(&trace->partial, data, size))
        return PT_FAIL_MEMORY(err);
    pt_bytes_consume(&trace->partial,
                     read_packets(trace, trace->partial.items, trace->partial.count, false));
    return conclude(trace, err);
}

bool pt_perfetto_is_cut_off(const struct pt_perfetto *trace)
{
    return trace->partial.count > 0;
}

bool pt_perfetto_finish(struct pt_perfetto *trace, struct pt_error *err)
{
    const struct pt_sink *sink = &trace->sink;
    pt_reading_finish_timeline(trace);
    if (!trace->items && trace->unplaced)
        return PT_FAIL(err, "this Perfetto trace has no snapshot of the clock that its events use");
    if (!trace->items)
        return PT_FAIL(err,
                       "this Perfetto trace%s has nothing that passtime reads: a frame timeline, "
                       "CPU scheduling, CPU "
                       "or GPU frequency, GPU render stages or GPU counters",
                       trace->partial.count || trace->damaged ? " is cut off or damaged, and" : "");
    pt_reading_send_rest(trace);
    pt_reading_send_timeline(trace);
    return conclude(trace, err) &&
           (!trace->derailed ||
            pt_sink_remark(sink, err, "The trace is damaged, and was read only up to there.")) &&
           (!trace->damaged ||
            pt_sink_remark(sink, err, "Damaged packets are left out: %" PRIu64 ".",
                           trace->damaged)) &&
           (!trace->losses ||
            pt_sink_remark(sink, err,
                           "Places where the trace lost data: %" PRIu64
                           ". Busy times are too low there, and a level may be stale.",
                           trace->losses)) &&
           (!trace->clock_guessed ||
            pt_sink_remark(sink, err,
                           "The kernel traced on a clock of its own, so the CPU's tracks may be "
                           "shifted against the others.")) &&
           (!trace->unplaced ||
            pt_sink_remark(sink, err,
                           "Events with no time, or on an unknown clock, are left out: %" PRIu64
                           ".",
                           trace->unplaced));
}

static void free_label(void *value)
{
    struct pt_reading_label *label = value;
    free(label->name);
    free(label->description);
    free(label->units);
    free(label);
}

void pt_perfetto_free(struct pt_perfetto *trace)
{
    if (!trace)
        return;
    PT_EACH (track, &trace->tracks)
        PT_VEC_FREE(&(*track)->levels);
    PT_VEC_FREE(&trace->tracks);
    PT_VEC_FREE(&trace->partial);
    pt_map_free(&trace->tracks_by_key, free);
    pt_map_free(&trace->sequences, free_sequence);
    pt_map_free(&trace->names, free);
    pt_map_free(&trace->processes, free);
    pt_map_free(&trace->threads, free);
    pt_map_free(&trace->labels, free_label);
    pt_reading_free_timeline(trace);
    pt_reading_free_clocks(trace);
    free(trace);
}
