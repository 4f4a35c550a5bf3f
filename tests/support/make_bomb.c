/* make-bomb NAME: prints a small profile or capture that claims, or unpacks to, gigabytes. */
#include "agent/gfxr/blocks.h"
#include "base/endian.h"
#include "store/store.h"
#include "wire/rpc.h"

#include <lz4.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

static pt_bytes file, records;
static struct pt_error err;

static void need(bool ok)
{
    if (!ok)
        abort();
}

#define PUT(...) need(pt_pack_record(&records, PT_RECORD(__VA_ARGS__)))
#define PUT_RAW(bytes) need(pt_bytes_append(&records, bytes, sizeof(bytes) - 1))
#define REPEAT(times) for (uint32_t i = 0; i < (times); i++)

/* Makes the records so far a chunk, so many times over. */
static void end_chunks(uint32_t times)
{
    pt_bytes chunk = {0};
    need((file.count || pt_store_pack_header(&file, &err)) &&
         pt_store_pack_chunk(&records, &chunk, &err));
    REPEAT(times)
    need(pt_bytes_append(&file, chunk.items, chunk.count));
    records.count = 0;
    PT_VEC_FREE(&chunk);
}

static void array(void)
{
    PUT_RAW("\x93\x02\xa6stamps\x91\x81\xa6"
            "end_ns\xdd\xff\xff\xff\xff");
    end_chunks(1);
}

static void string(void)
{
    PUT_RAW("\x93\x02\xa3log\x91\x81\xa4text\xdb\xff\xff\xff\xff");
    end_chunks(1);
}

static void nesting(void)
{
    REPEAT(1000000)
    PUT_RAW("\x91");
    end_chunks(1);
}

static void zeroes(void)
{
    static uint8_t rgb[8 << 20];
    PUT(PIXELS, .pixels.rgb = {rgb, sizeof rgb});
    end_chunks(1000);
}

static void picture(void)
{
    PUT(PICTURE, .picture = {100000, 100000});
    end_chunks(1);
}

/* A rerun would plan a replay for every ten. */
static void samples(void)
{
    PUT(SETTINGS, .settings.loops = UINT32_MAX);
    end_chunks(1);
}

static void blank_works(uint32_t chunks)
{
    REPEAT(100000)
    PUT_RAW("\x93\x02\xa4work\x90");
    end_chunks(chunks);
}

static void works(void)
{
    blank_works(1000);
}

static void unknown(void)
{
    REPEAT(1000000)
    PUT_RAW("\x93\x02\xa0\x90");
    end_chunks(250);
}

/* A summary would have a time for each of the works in each loop. */
static void loops(void)
{
    PUT(JOB, .job = {PT_MODE_TIMING, .loops = 10000});
    blank_works(1);
    REPEAT(10000)
    PUT(STAMPS, .stamps.loop = i);
    PUT(OUTCOME, .outcome = {100000, 1});
    PUT(REPLAY_END, .replay_end = {1});
    end_chunks(1);
}

static void counters(void)
{
    REPEAT(1000)
    PUT(COUNTER, .counter.id = pt_path_of("%u", i).text);
    blank_works(1);
}

/* One submit, whose arguments claim 64 GiB. */
static void capture(uint32_t codec, size_t size, const uint8_t *packed)
{
    uint8_t head[24 + 32] = "GFXR";
    pt_put_u32(head + 12, 1);
    pt_put_u32(head + 16, 1);
    pt_put_u32(head + 20, codec);
    pt_put_u64(head + 24, 20 + size);
    pt_put_u32(head + 32, PT_GFXR_CALL | UINT32_C(1) << 31);
    pt_put_u32(head + 36, PT_GFXR_QUEUE_SUBMIT);
    pt_put_u64(head + 48, UINT64_C(64) << 30);
    need(pt_bytes_append(&file, head, sizeof head) && pt_bytes_append(&file, packed, size));
}

static uint8_t plain[16 << 20], packed[1 << 20];

static void lz4(void)
{
    int size = LZ4_compress_default((char *)plain, (char *)packed, sizeof plain, sizeof packed);
    capture(1, (size_t)size, packed);
}

static void zlib(void)
{
    uLongf size = sizeof packed;
    need(compress(packed, &size, plain, sizeof plain) == Z_OK);
    capture(2, size, packed);
}

static void zstd(void)
{
    capture(3, ZSTD_compress(packed, sizeof packed, plain, sizeof plain, 1), packed);
}

int main(int argc, char **argv)
{
    // clang-format off
#define BOMB(name) {#name, name}
    // clang-format on
    static const struct {
        const char *name;
        void (*make)(void);
    } bombs[] = {BOMB(array), BOMB(string), BOMB(nesting), BOMB(zeroes),   BOMB(picture),
                 BOMB(works), BOMB(loops),  BOMB(unknown), BOMB(counters), BOMB(samples),
                 BOMB(lz4),   BOMB(zlib),   BOMB(zstd)};
    for (size_t i = 0; argc == 2 && i < PT_COUNT(bombs); i++)
        if (strcmp(bombs[i].name, argv[1]) == 0)
            bombs[i].make();
    return !file.count || !pt_write_all(fileno(stdout), file.items, file.count);
}
