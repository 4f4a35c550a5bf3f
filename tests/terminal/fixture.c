#include "tests/terminal/fixture.h"

#include "base/file.h"
#include "store/store.h"
#include "wire/rpc.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    REPLAYS = 5,
    LOOPS = 10,
    MOST_WORKS = 320,
    PICTURE_WIDTH = 160,
    PICTURE_HEIGHT = 120,
};

struct step {
    enum pt_work_kind kind;
    uint32_t queue;
    char *labels[3];
    double start_us, end_us;
    double vertices, fragments, invocations;
};

static const struct step frame[] = {
    {PT_WORK_SUBMIT, 0, {NULL}, 0, 7000, NAN, NAN, NAN},
    {PT_WORK_RENDER, 0, {"scene", "shadow"}, 0, 2000, 30000, 0, 0},
    {PT_WORK_RENDER, 0, {"scene", "opaque", "gbuffer"}, 1500, 6000, 90000, 960000, 0},
    {PT_WORK_RENDER, 0, {"scene", "opaque", "decals"}, 6000, 7000, 600, 24000, 0},
    {PT_WORK_SUBMIT, 1, {NULL}, 5000, 6500, NAN, NAN, NAN},
    {PT_WORK_COMPUTE, 1, {"occlusion"}, 5000, 6500, 0, NAN, 65536},
    {PT_WORK_SUBMIT, 0, {NULL}, 7500, 10000, NAN, NAN, NAN},
    {PT_WORK_RENDER, 0, {"lighting"}, 7500, 9990, 3, 480000, 0},
    {PT_WORK_TRANSFER, 0, {NULL}, 9990, 10000, 0, 0, 0},
};
static const uint32_t drifting_work = 7, second_segment = 6;

struct maker {
    bool drift, failed, local, hostile, markup, many, ok;
    struct pt_fixture_build build;
    struct step steps[MOST_WORKS];
    uint32_t count;
    pt_bytes records;
};

#define PUT(maker, ...) ((maker)->ok &= pt_pack_record(&(maker)->records, PT_RECORD(__VA_ARGS__)))

static void plan(struct maker *maker)
{
    memcpy(maker->steps, frame, sizeof frame);
    maker->count = PT_COUNT(frame);
    if (maker->hostile) {
        maker->steps[1].labels[1] = "\033[2J\033]0;owned\a\xff%s%n";
        maker->steps[2].labels[2] = "影のパス、とても長い名前がついている描画の段階 e\xcc\x81";
        maker->steps[3].labels[2] = "a,\"b\"\r\nc";
        maker->steps[7].labels[0] = "=1+1";
    }
    if (maker->markup)
        maker->steps[1].labels[1] = "</script><img src=x onerror=owned=1>\"'&amp;\\<!--$";
    for (uint32_t i = 0; maker->many && i < 300; i++) {
        double start_us = 10000 + 20 * i;
        maker->steps[maker->count++] = (struct step){PT_WORK_RENDER,        0, {"sprite"}, start_us,
                                                     start_us + 5 + i % 15, 6, 100 + i,    0};
        maker->steps[second_segment].end_us = start_us + 20;
    }
    const struct step *lighting = &frame[drifting_work];
    const double delay_us =
        (lighting->end_us - lighting->start_us) * (maker->build.lighting_percent / 100 - 1);
    for (uint32_t i = second_segment; i < maker->count; i++) {
        maker->steps[i].start_us += i > drifting_work ? delay_us : 0;
        maker->steps[i].end_us += delay_us;
    }
}

static void put_counters(struct maker *maker)
{
    static const struct pt_counter counters[] = {
        {"gpu_utilisation", "GPU utilisation", PT_COUNTER_AVG, "%",
         .description = "Active over Total."},
        {"input_vertices", "Input vertices", PT_COUNTER_SUM, "vertices",
         .description = "Vertices read."},
        {"fragment_invocations", "Fragment invocations", PT_COUNTER_SUM, "invocations",
         .description = "Times the fragment shader ran."},
        {"compute_invocations", "Compute invocations", PT_COUNTER_SUM, "invocations",
         .description = "Times the compute shader ran."},
        {"samples_passed", "Samples passed", PT_COUNTER_SUM, "samples",
         .description = "Samples that passed the depth test."},
    };
    for (size_t i = 0; i < PT_COUNT(counters); i++)
        PUT(maker, COUNTER, .counter = counters[i]);
}

static void put_work(struct maker *maker, uint32_t index)
{
    static struct pt_attachment attachments[] = {
        {"color", "B8G8R8A8_UNORM", 1, "clear", "store", .image = 1},
        {"depth", "D32_SFLOAT", 4, "clear", "dont_care", .image = 2},
    };
    const struct step *step = &maker->steps[index];
    struct pt_label labels[PT_COUNT(step->labels)];
    struct pt_work work = {.kind = step->kind,
                           .queue = step->queue,
                           .segment = maker->drift && index >= second_segment,
                           .command = step->kind == PT_WORK_COMPUTE ? "Dispatch" : "CopyBuffer",
                           .labels.items = labels};
    for (size_t i = 0; i < PT_COUNT(labels) && step->labels[i]; i++) {
        bool innermost = i + 1 == PT_COUNT(labels) || !step->labels[i + 1];
        labels[work.labels.count++] =
            (struct pt_label){step->labels[i], innermost ? 10 + index : 1 + (uint32_t)i};
    }
    if (step->kind == PT_WORK_RENDER) {
        work.command = "BeginRenderPass";
        work.width = 800;
        work.height = 600;
        work.depth = 1;
        work.draws = 3 * index;
        work.attachments.items = attachments;
        work.attachments.count = PT_COUNT(attachments);
    }
    work.bytes = step->kind == PT_WORK_TRANSFER ? 4096 : 0;
    PUT(maker, WORK, .work = work);
}

static void end_replay(struct maker *maker)
{
    PUT(maker, PICTURE, .picture = {PICTURE_WIDTH, PICTURE_HEIGHT, 0xfeedc0ffee});
    PUT(maker, OUTCOME,
        .outcome = {.works = maker->count, .segments = maker->drift ? 2 : 1, .evidence = "fdinfo"});
    PUT(maker, REPLAY_END, .replay_end = {1000000});
}

static void put_state(struct maker *maker, enum pt_task_id task, enum pt_task_state state)
{
    char *message = state == PT_TASK_FAILED ? "the replay hung\nRaise --watchdog." : "";
    uint64_t elapsed_ns = state == PT_TASK_RUNNING ? 0 : UINT64_C(1200000000) * (task + 1);
    PUT(maker, TASK, .task = {task, state, message, elapsed_ns});
}

/* A white disc on a slope from red to blue. */
static void put_screenshot(struct maker *maker)
{
    static uint8_t rgb[PICTURE_HEIGHT][PICTURE_WIDTH][3];
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            bool disc = hypot(x - 50, y - 45) < 30;
            rgb[y][x][0] = (uint8_t)(disc ? 255 : 200 - x);
            rgb[y][x][1] = (uint8_t)(disc ? 255 : y);
            rgb[y][x][2] = (uint8_t)(disc ? 255 : x);
        }
    }
    put_state(maker, PT_TASK_SCREENSHOT, PT_TASK_RUNNING);
    PUT(maker, JOB, .job = {.mode = PT_MODE_PLAIN});
    PUT(maker, GPU, .gpu = {"Example GPU 9000", "exampledrv 1.2.3", "0123-4567", false});
    for (uint32_t i = 0; i < maker->count; i++)
        put_work(maker, i);
    PUT(maker, PIXELS, .pixels.rgb = {(uint8_t *)rgb, sizeof rgb, 0});
    end_replay(maker);
    put_state(maker, PT_TASK_SCREENSHOT, PT_TASK_DONE);
}

static void put_stamps(struct maker *maker, uint32_t replay, uint32_t segment, uint32_t loop)
{
    uint32_t first = segment ? second_segment : 0;
    uint32_t count = (maker->drift && !segment ? second_segment : maker->count) - first;
    bool disturbed = replay == 1 && loop < 3, outlier = replay == 3 && loop == 5;
    double pace = 990 + 5 * replay + (disturbed ? 60 : outlier ? 90 : 2.0 * loop - 9);
    uint64_t starts[MOST_WORKS], ends[MOST_WORKS];
    for (uint32_t i = 0; i < count; i++) {
        const struct step *step = &maker->steps[first + i];
        starts[i] = (uint64_t)(pace * (step->start_us - maker->steps[first].start_us));
        ends[i] = (uint64_t)(pace * (step->end_us - maker->steps[first].start_us));
    }
    PUT(maker, STAMPS,
        .stamps = {segment,
                   loop,
                   first,
                   {starts, count, 0},
                   {ends, count, 0},
                   "",
                   10000000,
                   disturbed ? 0.5 : 0,
                   disturbed ? "miner" : ""});
}

static void put_timing(struct maker *maker)
{
    put_state(maker, PT_TASK_TIMING, PT_TASK_RUNNING);
    PUT(maker, LOG, .log = {"replaying the capture"});
    for (uint32_t replay = 0; !maker->failed && replay < REPLAYS; replay++) {
        PUT(maker, JOB, .job = {.mode = PT_MODE_TIMING, .loops = LOOPS});
        for (uint32_t segment = 0; segment <= maker->drift; segment++)
            for (uint32_t loop = 0; loop < LOOPS; loop++)
                put_stamps(maker, replay, segment, loop);
        end_replay(maker);
    }
    put_state(maker, PT_TASK_TIMING, maker->failed ? PT_TASK_FAILED : PT_TASK_DONE);
}

static void put_counts(struct maker *maker, bool looped)
{
    double values[4][MOST_WORKS];
    char *const ids[] = {"input_vertices", "fragment_invocations", "compute_invocations",
                         "samples_passed"};
    char *const reasons[] = {"", "a compute queue cannot count it", "",
                             "the driver has no precise occlusion query"};
    for (uint32_t i = 0; i < maker->count; i++) {
        values[0][i] = maker->steps[i].vertices;
        values[1][i] = maker->steps[i].fragments;
        values[2][i] = maker->steps[i].invocations;
        values[3][i] = NAN;
    }
    if (looped && maker->drift)
        values[1][drifting_work] /= 2;
    PUT(maker, JOB, .job = {.mode = PT_MODE_STATISTICS, .loops = looped});
    for (size_t i = 0; i < PT_COUNT(ids); i++)
        PUT(maker, COUNTS,
            .counts = {ids[i], 0, !looped, {values[i], maker->count, 0}, reasons[i]});
    end_replay(maker);
}

static void put_tasks(struct maker *maker)
{
    plan(maker);
    put_counters(maker);
    char host[256] = "";
    if (maker->local)
        gethostname(host, sizeof host - 1);
    PUT(maker, MACHINE,
        .machine = {maker->local ? host : maker->build.host, "Linux 6.1 x86_64", true});
    PUT(maker, CAPTURE, .capture = {"/captures/terrain.gfxr", "terrain", 120, .bytes = 123456});
    put_state(maker, PT_TASK_CAPTURE, PT_TASK_DONE);
    put_screenshot(maker);
    put_timing(maker);
    if (maker->failed)
        return;
    put_state(maker, PT_TASK_COUNTERS, PT_TASK_RUNNING);
    for (int i = 0; i < 3; i++)
        put_counts(maker, i == 2);
    put_state(maker, PT_TASK_COUNTERS, PT_TASK_DONE);
}

bool pt_fixture_write(const char *name, const char *path, struct pt_error *err)
{
    return pt_fixture_write_build(name, (struct pt_fixture_build){"", "example-host", 100}, path,
                                  err);
}

bool pt_fixture_write_build(const char *name, struct pt_fixture_build build, const char *path,
                            struct pt_error *err)
{
    struct maker maker = {.drift = strcmp(name, "drift") == 0,
                          .failed = strcmp(name, "failed") == 0 || strcmp(name, "local") == 0,
                          .local = strcmp(name, "local") == 0,
                          .hostile = strcmp(name, "hostile") == 0,
                          .markup = strcmp(name, "markup") == 0,
                          .many = strcmp(name, "many") == 0,
                          .ok = true,
                          .build = build};
    bool empty = strcmp(name, "empty") == 0, sound = strcmp(name, "sound") == 0;
    if (!(maker.drift || maker.failed || maker.hostile || maker.markup || maker.many || empty ||
          sound))
        return PT_FAIL(err, "there is no fixture named %s", name);
    char *argv[] = {"/opt/terrain"};
    PUT(&maker, SETTINGS,
        .settings = {.version = PACKAGE_VERSION,
                     .created_unix_s = 1700000000,
                     .target.argv = {argv, 1, 0},
                     .tag = build.tag,
                     .isolate = maker.drift});
    if (!empty)
        put_tasks(&maker);
    int fd =
        maker.ok || PT_FAIL_MEMORY(err) ? pt_store_create(path, true, &maker.records, err) : -1;
    bool ok = fd >= 0;
    pt_close(&fd);
    PT_VEC_FREE(&maker.records);
    return ok;
}
