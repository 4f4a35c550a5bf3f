/* Finding and marking a frame, on captures spelt as a letter for each block:
 *   S submit   E empty submit   P present   N a poll that was not ready   R one that was
 *   G a signal from the host   [ ] round the state of frame 7   F frame marker   x other */
#include "agent/gfxr/frames.h"
#include "agent/gfxr/replay_log.h"
#include "base/endian.h"
#include "tests/support/unit.h"

static const struct shape {
    char letter;
    uint32_t type, id;
    uint32_t count, result; /* the word after the first handle, and the last word */
} shapes[] = {
    {'S', PT_GFXR_CALL, PT_GFXR_QUEUE_SUBMIT_2, 1, 0},
    {'E', PT_GFXR_CALL, PT_GFXR_QUEUE_SUBMIT, 0, 0},
    {'P', PT_GFXR_CALL, PT_GFXR_QUEUE_PRESENT, 1, 0},
    {'N', PT_GFXR_CALL, PT_GFXR_GET_FENCE_STATUS, 1, 1},
    {'R', PT_GFXR_CALL, PT_GFXR_GET_FENCE_STATUS, 1, 0},
    {'G', PT_GFXR_CALL, PT_GFXR_SIGNAL_SEMAPHORE, 1, 0},
    {'[', PT_GFXR_STATE_MARKER, PT_GFXR_BEGIN, 1, 0},
    {']', PT_GFXR_STATE_MARKER, PT_GFXR_END, 1, 0},
    {'F', PT_GFXR_FRAME_MARKER, PT_GFXR_END, 1, 0},
    {'x', 99, 5, 1, 0},
};

enum {
    HEADER = 16,
    BLOCK = 52,
    QUEUE = 4,
};

static size_t spell(const char *letters, uint8_t *out)
{
    pt_put_u32(out, pt_get_u32((const uint8_t *)"GFXR"));
    uint8_t *block = out + HEADER;
    for (; *letters; letters++, block += BLOCK) {
        const struct shape *shape = shapes;
        while (shape->letter != *letters)
            shape++;
        pt_put_u64(block, BLOCK - PT_GFXR_BLOCK_HEADER);
        pt_put_u32(block + 8, shape->type);
        pt_put_u32(block + 12, shape->id);
        pt_put_u64(block + 16, 7);
        pt_put_u64(block + 24, QUEUE);
        pt_put_u32(block + 32, shape->count);
        pt_put_u32(block + 48, shape->result);
    }
    return (size_t)(block - out);
}

static bool no_progress(uint64_t done, uint64_t total, struct pt_error *err)
{
    return PT_FAIL(err, "progress at %ju of only %ju bytes", (uintmax_t)done, (uintmax_t)total);
}

/* Leaves the marked copy's letters, or the error, in *result. */
static void mark(uint8_t *bytes, size_t size, uint32_t wanted, struct pt_error *result)
{
    char *copy = NULL;
    size_t copy_size = 0;
    FILE *in = fmemopen(bytes, size, "rb"), *out = open_memstream(&copy, &copy_size);
    struct pt_gfxr gfxr;
    struct pt_gfxr_frame frame;
    bool ok = pt_gfxr_open(&gfxr, in, result) &&
              pt_gfxr_find_frame(&gfxr, wanted, &frame, result) &&
              pt_gfxr_mark(&gfxr, &frame, out, no_progress, result);
    fclose(in);
    fclose(out);
    for (size_t at = HEADER; ok && at + BLOCK <= copy_size; at += BLOCK) {
        const uint8_t *block = (const uint8_t *)copy + at;
        for (const struct shape *shape = shapes; shape < shapes + PT_COUNT(shapes); shape++)
            if (pt_get_u32(block + 8) == shape->type && pt_get_u32(block + 12) == shape->id &&
                pt_get_u64(block + 24) == QUEUE && pt_get_u32(block + 48) == shape->result)
                pt_error_append(result, "%c", shape->letter);
    }
    free(copy);
}

static void marks(const char *letters, size_t cut, uint32_t wanted, const char *expected)
{
    uint8_t bytes[HEADER + 20 * BLOCK] = {0};
    struct pt_error result = {""};
    mark(bytes, spell(letters, bytes) - cut, wanted, &result);
    assert_string_equal(result.message, expected);
}

TEST(markers_go_to_the_queue_that_presents)
{
    uint8_t bytes[HEADER + 20 * BLOCK] = {0};
    struct pt_error result = {""};
    const size_t size = spell("SPSSP", bytes);
    pt_put_u64(bytes + HEADER + (size_t)2 * BLOCK + 24, QUEUE + 1);
    mark(bytes, size, 2, &result);
    assert_string_equal(result.message, "SPEEESEEEP");
}

TEST(markers_go_round_the_frames_submits)
{
    marks("[SP]xSxSxPx", 0, 0, "[SP]xEEESxSxEEEP");
    marks("SPSPSP", 0, 2, "SPEEESEEEP");
    marks("[]SPSP", 0, 0, "[]SPEEESEEEP");
    marks("xSSGx", 0, 0, "xEEESSGEEEx");
}

TEST(blocks_that_do_nothing_are_left_out)
{
    marks("EEESNSRP", 0, 0, "EEESSREEEP");
}

TEST(frame_markers_end_frames_once_a_file_has_them)
{
    marks("SPFSPSPFSF", 0, 2, "SPEEESPSEEEP");
    marks("SPFSPSPFSF", 0, 3, "SPSPSPEEESEEE");
}

TEST(only_frames_before_a_cut_can_be_used)
{
    marks("SPSP", 1, 1, "EEESEEEP");
    marks("SPSP", 1, 2, "it is damaged or cut off at byte 172; --frame can be only 1");
    marks("SS", 1, 0, "it is damaged or cut off at byte 68, before its first frame ends");
    marks("[S", 0, 0, "it is damaged or cut off at byte 120, before its first frame ends");
    marks("[]SPSP", 0, 1, "it has no frame 1; --frame can be 7 to 8");
    marks("x", 0, 0, "it holds no frame: nothing is submitted or presented");
}

TEST(damage_gives_a_copy_or_a_message)
{
    uint64_t seed = 4;
    for (int trial = 0; trial < 3000; trial++) {
        uint8_t bytes[HEADER + 20 * BLOCK] = {0};
        size_t size = spell("[SP]xSNSRPFSP", bytes);
        struct pt_error result = {""};
        bytes[random_below(&seed, (uint32_t)size)] = (uint8_t)random_below(&seed, 256);
        mark(bytes, size, 0, &result);
        REQUIRE(*result.message);
    }
}

TEST(only_warnings_of_lost_work_count_as_skips)
{
    const char *text;
    REQUIRE(
        pt_replay_log_classify("[gfxrecon] WARNING - Unsupported function vkCmdDrawMultiEXT was "
                               "called, resulting in no-op behavior.",
                               &text) == PT_REPLAY_LOG_SKIPPED);
    REQUIRE(pt_replay_log_classify(
                "[gfxrecon] WARNING - Unsupported function vkCmdEndDebugUtilsLabelEXT "
                "was called, resulting in no-op behavior.",
                &text) == PT_REPLAY_LOG_NONE);
    REQUIRE(pt_replay_log_classify("[gfxrecon] ERROR - something new", &text) ==
            PT_REPLAY_LOG_DOUBT);
    assert_string_equal(text, "something new");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_go_round_the_frames_submits),
        cmocka_unit_test(markers_go_to_the_queue_that_presents),
        cmocka_unit_test(blocks_that_do_nothing_are_left_out),
        cmocka_unit_test(frame_markers_end_frames_once_a_file_has_them),
        cmocka_unit_test(only_frames_before_a_cut_can_be_used),
        cmocka_unit_test(damage_gives_a_copy_or_a_message),
        cmocka_unit_test(only_warnings_of_lost_work_count_as_skips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
