/* Stages' names, folds and links, on made-up frames. */
#include "analysis/diff.h"
#include "analysis/flow.h"
#include "analysis/formats.h"
#include "analysis/telling.h"
#include "report/flow.h"
#include "report/short_name.h"
#include "store/journal.h"
#include "tests/support/unit.h"
#include "wire/formats.h"

#include <locale.h>

#define LIST(type, ...)                                                                            \
    {                                                                                              \
        (type[]){__VA_ARGS__}, PT_COUNT(((type[]){__VA_ARGS__})), 0                                \
    }
#define PUT(frame, ...) put(frame, PT_RECORD(__VA_ARGS__))

struct frame {
    struct pt_journal journal;
    uint32_t works;
    struct pt_summary *summary;
};

static void put(struct frame *frame, const struct pt_record *record)
{
    struct pt_error err;
    frame->works += record->type == PT_RECORD_WORK;
    REQUIRE(pt_journal_add(&frame->journal, record, &err));
}

static struct frame begin(void)
{
    struct frame frame = {.journal = {pt_profile_new(), .fd = -1}};
    PUT(&frame, JOB, .job.mode = PT_MODE_PLAIN);
    PUT(&frame, USAGE, .usage.followed = true);
    PUT(&frame, WORK, .work.kind = PT_WORK_SUBMIT);
    return frame;
}

static void end_replay(struct frame *frame)
{
    PUT(frame, OUTCOME, .outcome = {frame->works, .segments = 1});
    PUT(frame, REPLAY_END, .replay_end = {0});
}

static const struct pt_stage *finish(struct frame *frame)
{
    end_replay(frame);
    frame->summary = pt_summary_new(frame->journal.profile);
    REQUIRE(frame->summary);
    return frame->summary->stages.items;
}

static void drop(struct frame *frame)
{
    pt_summary_free(frame->summary);
    pt_journal_free(&frame->journal);
}

static void put_image(struct frame *frame, uint32_t number, char *name, uint32_t levels,
                      uint32_t layers)
{
    PUT(frame, IMAGE, .image = {number, name, "R8_UNORM", 64, 64, 1, levels, layers, 1, false});
}

static struct pt_work pass_on(struct pt_attachment *attachments, size_t count)
{
    return (struct pt_work){PT_WORK_RENDER, .width = 480, .height = 270,
                            .depth = 1,     .draws = 1,   .attachments = {attachments, count, 0}};
}

static struct pt_attachment colour(uint32_t image, char *load)
{
    return (struct pt_attachment){"color", "R8_UNORM", 1, load, "store", .image = image};
}

static void put_pass(struct frame *frame, uint32_t image, uint32_t pipeline, uint32_t read,
                     const char *read_as)
{
    struct pt_work work = pass_on((struct pt_attachment[]){colour(image, "clear")}, 1);
    work.pipelines = (pt_u32s){&pipeline, pipeline > 0, 0};
    work.reads = (pt_u32s){&read, read > 0, 0};
    work.read_as = (pt_strings){&(char *){(char *)read_as}, read > 0, 0};
    PUT(frame, WORK, .work = work);
}

static void put_pipeline(struct frame *frame, uint32_t number, char *name, char *output,
                         char *sampler)
{
    PUT(frame, PIPELINE,
        .pipeline = {
            number, name,
            LIST(struct pt_shader,
                 {.stage = "fragment", .outputs = {&output, 1, 0}, .samplers = {&sampler, 1, 0}})});
}

static void put_blit(struct frame *frame, uint32_t image, uint32_t level)
{
    PUT(frame, WORK,
        .work = {PT_WORK_TRANSFER, .command = "BlitImage", .width = 64 >> level,
                 .height = 64 >> level, .source = image, .target = image,
                 .parts = LIST(struct pt_image_part, {image, level - 1, 1, 0, 1, false},
                               {image, level, 1, 0, 1, true})});
}

TEST(a_stage_takes_the_best_name_that_there_is)
{
    struct frame frame = begin();
    for (uint32_t i = 1; i <= 7; i++)
        put_image(&frame, i, i == 1 ? "albedo" : "", 1, 1);
    put_pipeline(&frame, 1, "tone map", "o_normal", "noise");
    put_pipeline(&frame, 2, "", "o_normal", "noise");
    put_pipeline(&frame, 3, "", "gl_FragData[0]", "u_noise");
    put_pipeline(&frame, 4, "", "outColor", "Texture0");
    put_pass(&frame, 1, 1, 0, "");
    put_pass(&frame, 1, 2, 0, "");
    put_pass(&frame, 2, 2, 0, "");
    put_pass(&frame, 3, 3, 0, "");
    put_pass(&frame, 4, 3, 3, "heightMap");
    put_pass(&frame, 5, 4, 4, "tex");
    put_pass(&frame, 6, 4, 0, "");
    put_pass(&frame, 7, 2, 5, "shadows");
    static const char *const names[] = {
        "tone map",   "albedo",  "normal",     "heightMap",
        "from noise", "shadows", "480×270 R8", "normal from shadows"};
    const struct pt_stage *stages = finish(&frame);
    for (size_t i = 0; i < PT_COUNT(names); i++)
        assert_string_equal(stages[i].name, names[i]);
    drop(&frame);
}

TEST(formats_are_short_and_have_sizes)
{
    static const char *const formats[][2] = {
        {"R16G16B16A16_SFLOAT", "RGBA16F"},
        {"D32_SFLOAT_S8_UINT", "D32S8"},
        {"X8_D24_UNORM_PACK32", "D24"},
        {"B10G11R11_UFLOAT_PACK32", "B10GR11F"},
        {"B8G8R8A8_SRGB", "BGRA8sRGB"},
        {"R32_UINT", "R32UI"},
        {"BC7_UNORM_BLOCK", "BC7_UNORM_BLOCK"},
        {"R99999999999999999999_UNORM\033", "R99999999999999999999_UNORM"}};
    for (size_t i = 0; i < PT_COUNT(formats); i++)
        assert_string_equal(pt_format_shorten(formats[i][0]).text, formats[i][1]);
    struct pt_attachment attachments[] = {
        {"color", "R16G16B16A16_SFLOAT", 4, "load", "dont_care", .image = 1},
        {"resolve", "R16G16B16A16_SFLOAT", 1, "dont_care", "store", .image = 2},
        {"depth", "D32_SFLOAT_S8_UINT", 4, "clear", "store", .image = 3},
        {"stencil", "D32_SFLOAT_S8_UINT", 4, "load", "dont_care", .image = 3}};
    struct pt_work pass = pass_on(attachments, PT_COUNT(attachments));
    pass.views = 2;
    const struct pt_traffic traffic = pt_pass_traffic(&pass);
    REQUIRE(traffic.loaded == 480 * 270 * 2 * (32 + 4) &&
            traffic.stored == 480 * 270 * 2 * (8 + 16));
    attachments[0].format = "unknown";
    REQUIRE(isnan(pt_pass_traffic(&pass).loaded));
}

static void add_line(void *line, const char *name, const char *text)
{
    if (strcmp(name, "Memory") != 0)
        pt_line_add(line, "%s %s; ", name, text);
}

static void require_flow(const struct frame *frame, size_t stage, const char *expected)
{
    struct pt_line line = {""};
    pt_say_flow(frame->summary, &frame->summary->stages.items[stage],
                &(struct pt_line_sink){add_line, &line, false});
    assert_string_equal(line.text, expected);
}

TEST(links_follow_levels_layers_and_discards)
{
    struct frame frame = begin();
    put_image(&frame, 1, "", 1, 3);
    put_image(&frame, 2, "scene", 4, 1);
    put_image(&frame, 3, "", 1, 1);
    for (uint32_t layer = 0; layer < 3; layer++) {
        struct pt_attachment cascade = colour(1, "clear");
        cascade.layer = layer;
        PUT(&frame, WORK, .work = pass_on(&cascade, 1));
    }
    put_pass(&frame, 2, 0, 1, "shadow");
    for (uint32_t level = 1; level < 4; level++)
        put_blit(&frame, 2, level);
    struct pt_attachment dropped = colour(2, "load");
    dropped.store = "dont_care";
    PUT(&frame, WORK, .work = pass_on(&dropped, 1));
    put_pass(&frame, 3, 0, 2, "");
    put_pass(&frame, 3, 0, 9, "");
    finish(&frame);
    require_flow(&frame, 0, "Writes T1 (read by stage 3); ");
    require_flow(&frame, 3,
                 "Reads T1 shadow (from stages 0 to 2); Writes T2 scene (read by stages 4, 7); ");
    require_flow(&frame, 5,
                 "Reads T2 scene (from stage 4); Writes T2 scene (read by stages 6, 8); ");
    require_flow(&frame, 7, "Reads T2 scene (from stage 3); ");
    require_flow(&frame, 8, "Reads T2 scene (from stages 4 to 6); Writes T3; ");
    require_flow(&frame, 9, "Reads T9 (from no earlier stage); Writes T3; ");
    drop(&frame);
}

TEST(each_tile_of_an_atlas_has_its_own_writer)
{
    struct frame frame = begin();
    put_image(&frame, 1, "", 1, 1);
    put_image(&frame, 2, "", 1, 1);
    for (uint32_t i = 0; i < 5; i++) {
        struct pt_attachment atlas = colour(1, "load");
        struct pt_work tile = pass_on(&atlas, 1);
        tile.width = tile.height = 32;
        tile.left = i % 2 * 32;
        tile.top = i / 2 % 2 * 32;
        PUT(&frame, WORK, .work = tile);
    }
    put_pass(&frame, 2, 0, 1, "");
    finish(&frame);
    require_flow(&frame, 0, "Reads T1 (from no earlier stage); Writes T1 (read by stage 4); ");
    require_flow(&frame, 1, "Reads T1 (from no earlier stage); Writes T1 (read by stage 5); ");
    require_flow(&frame, 5, "Reads T1 (from stages 1 to 4); Writes T2; ");
    drop(&frame);
}

TEST(each_read_comes_from_the_last_writer_and_is_seen_from_both_ends)
{
    for (uint64_t trial = 0, seed = 1; trial < 50; trial++) {
        struct frame frame = begin();
        uint32_t last[6] = {0}, from[40];
        for (uint32_t i = 0; i < PT_COUNT(from); i++) {
            const uint32_t read = 1 + random_below(&seed, 5), written = 1 + random_below(&seed, 5);
            put_pass(&frame, written, 0, read, "");
            from[i] = last[read] ? last[read] - 1 : PT_NO_STAGE;
            last[written] = i + 1;
        }
        const struct pt_stage *stages = finish(&frame);
        size_t read_links = 0, write_links = 0;
        for (uint32_t i = 0; i < PT_COUNT(from); i++) {
            const pt_flow_view reads = pt_flow_links(frame.summary, &stages[i], PT_FLOW_READS);
            const pt_flow_view writes = pt_flow_links(frame.summary, &stages[i], PT_FLOW_WRITES);
            REQUIRE(reads.count == 1 && reads.items->other == from[i] && writes.count > 0);
            read_links += from[i] != PT_NO_STAGE;
            PT_EACH (link, &writes) {
                REQUIRE(link->other == PT_NO_STAGE ? writes.count == 1 : from[link->other] == i);
                write_links += link->other != PT_NO_STAGE;
            }
        }
        REQUIRE(read_links == write_links);
        drop(&frame);
    }
}

/* Ends the replay that is open, and begins one loop in which the stages take these times. */
static void put_times(struct frame *frame, const uint64_t durations_ns[15])
{
    REQUIRE(frame->works <= 16);
    uint64_t starts[16] = {0}, ends[16] = {0};
    for (uint32_t i = 1; i < frame->works; i++) {
        starts[i] = i > 1 ? ends[i - 1] : 0;
        ends[0] = ends[i] = starts[i] + durations_ns[i - 1];
    }
    end_replay(frame);
    PUT(frame, TASK, .task = {PT_TASK_TIMING, PT_TASK_RUNNING, .message = ""});
    PUT(frame, JOB, .job = {PT_MODE_TIMING, .loops = 1});
    PUT(frame, STAMPS,
        .stamps = {.start_ns = {starts, frame->works, 0}, .end_ns = {ends, frame->works, 0}});
}

TEST(like_transfers_fold_but_not_across_a_name)
{
    struct frame frame = begin();
    put_image(&frame, 1, "", 7, 1);
    put_image(&frame, 2, "", 7, 1);
    for (uint32_t image = 1; image <= 2; image++)
        for (uint32_t level = 1; level <= 4; level++)
            put_blit(&frame, image, level);
    PUT(&frame, STAGE_NAME, .stage_name = {6, "mine"});
    put_times(&frame, (uint64_t[15]){8000, 4000, 2000, 1000, 800, 400, 200, 100});
    const struct pt_stage *stages = finish(&frame);
    const struct pt_group *folds = frame.summary->folds.items;
    REQUIRE(frame.summary->folds.count == 2 && stages[3].fold == 1 && !stages[4].fold &&
            !stages[5].fold && stages[6].fold == 2);
    assert_string_equal(folds[0].name, "4 mips of T1");
    assert_string_equal(stages[5].name, "mine");
    REQUIRE(folds[0].duration.mean == 15000 && folds[1].duration.mean == 300);
    drop(&frame);
}

TEST(a_track_that_repeats_another_is_left_out)
{
    static char *const ids[] = {"input_primitives", "samples_passed", "input_vertices",
                                "fragment_invocations", "geometry_invocations"};
    double counts[][4] = {
        {0, 100, 10, 1}, {0, 100, 900, 0}, {0, 300, 30, 3}, {0, 0, 500, 500}, {0, 0, 0, 0}};
    struct frame frame = begin();
    for (uint32_t i = 0; i < 3; i++)
        put_pass(&frame, 1, 0, 0, "");
    put_times(&frame, (uint64_t[15]){1000, 1000, 1000});
    end_replay(&frame);
    PUT(&frame, TASK, .task = {PT_TASK_COUNTERS, PT_TASK_RUNNING, .message = ""});
    PUT(&frame, JOB, .job.mode = PT_MODE_STATISTICS);
    for (size_t i = 0; i < PT_COUNT(ids); i++) {
        PUT(&frame, COUNTER, .counter.id = ids[i]);
        PUT(&frame, COUNTS, .counts = {ids[i], 0, true, .values = {counts[i], 4, 0}});
    }
    finish(&frame);
    pt_u32s telling = {0}, all = {0};
    REQUIRE(pt_telling_counters(frame.summary, false, &telling) &&
            pt_telling_counters(frame.summary, true, &all));
    REQUIRE(telling.count == 3 && all.count == 4);
    assert_memory_equal(telling.items, ((uint32_t[]){3, 2, 1}), 3 * sizeof(uint32_t));
    PT_VEC_FREE(&telling);
    PT_VEC_FREE(&all);
    drop(&frame);
}

TEST(given_names_pair_stages_and_name_their_row)
{
    struct frame a = begin(), b = begin();
    for (uint32_t i = 0; i < 3; i++) {
        put_pass(&a, 1, 0, 0, "");
        put_pass(&b, 1, 0, 0, "");
    }
    PUT(&a, STAGE_NAME, .stage_name = {1, "water"});
    PUT(&a, STAGE_NAME, .stage_name = {2, "sky"});
    PUT(&b, STAGE_NAME, .stage_name = {1, "water"});
    PUT(&b, STAGE_NAME, .stage_name = {1, ""});
    PUT(&b, STAGE_NAME, .stage_name = {3, "water"});
    PUT(&b, STAGE_NAME, .stage_name = {99, "nothing"});
    finish(&a);
    finish(&b);
    struct pt_diff *diff = pt_diff_new(a.journal.profile, b.journal.profile, PT_DIFF_SAVED);
    REQUIRE(diff && diff->stages.count == 3);
    size_t found = 0;
    PT_EACH (row, &diff->stages) {
        const ptrdiff_t in_a = row->stages[PT_BEFORE] - diff->sides[PT_BEFORE]->stages.items;
        const ptrdiff_t in_b = row->stages[PT_AFTER] - diff->sides[PT_AFTER]->stages.items;
        found += strcmp(row->name, "water") == 0 && in_a == 0 && in_b == 2;
        found += strcmp(row->name, "sky") == 0 && in_a == 1;
    }
    REQUIRE(found == 2);
    pt_diff_free(diff);
    drop(&a);
    drop(&b);
}

TEST(short_names_fit_and_stay_apart)
{
    static const char *const parts[][3] = {
        {"Shadow map of the sun, ", "Shadow map of the sun, ", "影のパスとても長い名前 "},
        {"left half of the cascade ", "right half of the cascade ", "left half of the atlas "},
        {"RGBA16F+D32S8", "RGBA8+D32S8", "RGBA16F"}};
    for (uint64_t trial = 0, seed = 7; trial < 100; trial++) {
        struct frame frame = begin();
        const bool ascii = trial % 2;
        const int cells = (ascii ? 26 : 18) + (int)random_below(&seed, 12);
        for (uint32_t i = 0; i < 8; i++) {
            struct pt_line name = {""};
            for (size_t part = 0; part < PT_COUNT(parts); part++)
                pt_line_add(&name, "%s", parts[part][random_below(&seed, 3)]);
            PUT(&frame, WORK,
                .work = {PT_WORK_COMPUTE, .labels = LIST(struct pt_label, {name.text, i})});
        }
        const struct pt_stage *stages = finish(&frame);
        for (size_t i = 0; i < 8; i++) {
            const struct pt_line shown = pt_short_name(&stages[i], cells, ascii);
            REQUIRE(pt_cells_width(shown.text, ascii) <= cells);
            for (size_t j = 0; j < i; j++)
                assert_string_not_equal(shown.text, pt_short_name(&stages[j], cells, ascii).text);
            for (int few = -1; few < 18; few++)
                REQUIRE(pt_cells_width(pt_short_name(&stages[i], few, ascii).text, ascii) <=
                        PT_MAX(few, 0));
        }
        drop(&frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_takes_the_best_name_that_there_is),
        cmocka_unit_test(formats_are_short_and_have_sizes),
        cmocka_unit_test(links_follow_levels_layers_and_discards),
        cmocka_unit_test(each_tile_of_an_atlas_has_its_own_writer),
        cmocka_unit_test(each_read_comes_from_the_last_writer_and_is_seen_from_both_ends),
        cmocka_unit_test(like_transfers_fold_but_not_across_a_name),
        cmocka_unit_test(a_track_that_repeats_another_is_left_out),
        cmocka_unit_test(given_names_pair_stages_and_name_their_row),
        cmocka_unit_test(short_names_fit_and_stay_apart),
    };
    setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
