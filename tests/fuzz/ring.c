/* The pieces of a phone's ring: each is an offset of four bytes, a size, a time, and its bytes. */
#include "agent/live/copied_ring.h"
#include "agent/live/reader.h"
#include "base/clock.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void count_bars(void *count, const struct pt_record *record)
{
    if (record->type == PT_RECORD_BARS)
        *(size_t *)count += record->as.bars.end_ns.count;
}

bool fuzz_ring(const uint8_t *data, size_t size)
{
    struct pt_error err;
    size_t bars = 0;
    struct pt_live_reader *reader = pt_live_reader_open(
        &(struct pt_live_reader_setup){"", 0, count_bars, &bars, .source = &pt_copied_rings}, &err);
    HOLDS(reader);
    for (int pieces = 0; pieces < 16 && size >= 6; pieces++) {
        const size_t length = PT_MIN(data[4], size - 6);
        struct pt_ring_piece piece = {1, 0, {(uint8_t *)data + 6, length, 0}, data[5] * PT_SECOND};
        memcpy(&piece.offset, data, sizeof piece.offset);
        if (!pt_copied_ring_take(&piece, PT_SECOND, &err))
            break;
        pt_live_reader_flush(reader, PT_SECOND);
        data += 6 + length;
        size -= 6 + length;
    }
    pt_copied_ring_end();
    pt_live_reader_flush(reader, PT_SECOND);
    pt_live_reader_close(reader);
    pt_copied_ring_drop();
    return bars;
}
