/* Reads a Perfetto trace, piece by piece, into the records of a system profile. It holds no more of
 * the trace than one packet. No I/O. */
#ifndef PT_ANDROID_PERFETTO_H
#define PT_ANDROID_PERFETTO_H
#include "android/sink.h"

#define PT_PERFETTO_MAX_PACKET ((size_t)32 << 20) /* also of a compressed one, when unpacked */
#define PT_PERFETTO_MAX_ITEMS 64000000            /* events and samples */
#define PT_PERFETTO_MAX_NOTES 500000              /* threads, names, clock readings and the like */
#define PT_PERFETTO_MAX_FRAMES 4000000            /* of a frame timeline, the expected ones too */
#define PT_PERFETTO_MAX_TRACKS 4096

/* Whether so many compressed bytes may unpack to so many. */
static inline bool pt_may_unpack(uint64_t packed, uint64_t unpacked)
{
    return unpacked <= PT_PERFETTO_MAX_PACKET + 100 * packed;
}

struct pt_perfetto;

/* Whether a file that begins so is a trace. */
bool pt_perfetto_recognise(const uint8_t *data, size_t size);

/* Times come out in CLOCK_MONOTONIC, or else in CLOCK_BOOTTIME. NULL when out of memory. */
struct pt_perfetto *pt_perfetto_new(const struct pt_sink *sink, bool monotonic);
/* Of a frame timeline, it then reads only that package's layers; none for "". The name must last.
 */
void pt_perfetto_narrow_timeline(struct pt_perfetto *trace, const char *package);
/* Takes the next bytes, cut anywhere. After a failure, only free it. */
bool pt_perfetto_feed(struct pt_perfetto *trace, const uint8_t *data, size_t size,
                      struct pt_error *err);
/* Sends the rest, the names of threads among it. Fails if the trace had nothing that we read. */
bool pt_perfetto_finish(struct pt_perfetto *trace, struct pt_error *err);
/* Whether it ended inside a packet, or in something that is none. */
bool pt_perfetto_is_cut_off(const struct pt_perfetto *trace);
void pt_perfetto_free(struct pt_perfetto *trace);
#endif
