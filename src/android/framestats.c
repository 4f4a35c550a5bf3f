#include "android/framestats.h"

#include "base/clock.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\""
#define LONGEST_NS (600 * (int64_t)PT_SECOND)

/* The first nine are the instants between which the stages run. */
enum column {
    INTENDED_VSYNC,
    INPUT,
    ANIMATION,
    TRAVERSALS,
    DRAW,
    SYNC,
    ISSUE,
    SWAP,
    COMPLETED,
    SYNC_QUEUED,
    FLAGS,
    GPU_COMPLETED, /* from Android 11 on */
    /* From Android 12 on: */
    INTERVAL,
    START_TIME,
    DEADLINE,
    SUBMITTED, /* from Android 13 on */
};

static const char *const names[PT_FRAMESTATS_READ] = {"IntendedVsync",
                                                      "HandleInputStart",
                                                      "AnimationStart",
                                                      "PerformTraversalsStart",
                                                      "DrawStart",
                                                      "SyncStart",
                                                      "IssueDrawCommandsStart",
                                                      "SwapBuffers",
                                                      "FrameCompleted",
                                                      "SyncQueued",
                                                      "Flags",
                                                      "GpuCompleted",
                                                      "FrameInterval",
                                                      "FrameStartTime",
                                                      "FrameDeadline",
                                                      "CommandSubmissionCompleted"};

static const char *next_field(const char *field)
{
    field += strcspn(field, ",");
    field += *field == ',';
    return field + strspn(field, BLANKS);
}

bool pt_framestats_header(const char *line, struct pt_framestats_layout *layout)
{
    struct pt_framestats_layout found = {0};
    for (line += strspn(line, BLANKS); *line; line = next_field(line)) {
        const size_t length = strcspn(line, "," BLANKS);
        found.count++;
        for (size_t i = 0; i < PT_COUNT(names); i++)
            if (length == strlen(names[i]) && strncasecmp(line, names[i], length) == 0)
                found.places[i] = found.count;
    }
    for (enum column column = 0; column <= FLAGS; column++)
        if (!found.places[column])
            return false;
    *layout = found;
    return true;
}

bool pt_framestats_guess(const char *line, struct pt_framestats_layout *layout)
{
    static const struct {
        size_t most;
        struct pt_framestats_layout least;
    } known[] = {
        {17, {14, {2, 6, 7, 8, 9, 11, 12, 13, 14, 10, 1, 17}}},
        {23, {22, {3, 6, 7, 8, 9, 14, 15, 16, 17, 13, 1, 20, 11, 12, 10, 23}}},
        {24, {24, {3, 6, 7, 8, 9, 15, 16, 17, 18, 14, 1, 21, 12, 11, 10, 24}}},
        {25, {25, {3, 6, 7, 8, 9, 16, 17, 18, 19, 15, 1, 22, 12, 11, 10, 25}}},
    };
    size_t count = 0;
    for (const char *field = line; *field; field = next_field(field))
        count++;
    for (size_t i = 0; i < PT_COUNT(known); i++) {
        struct pt_framestats_layout tried = known[i].least;
        tried.count = count;
        if (count >= known[i].least.count && count <= known[i].most &&
            pt_framestats_row(line, &tried).sound) {
            *layout = tried;
            return true;
        }
    }
    return false;
}

static bool read_whole_number(const char *field, int64_t *out)
{
    char *end;
    errno = 0;
    *out = strtoll(field, &end, 10);
    const char after = end[strspn(end, BLANKS)];
    return !errno && end != field && (after == ',' || !after);
}

static bool read_values(const char *line, const struct pt_framestats_layout *layout,
                        int64_t values[PT_FRAMESTATS_READ])
{
    size_t count = 0;
    for (line += strspn(line, BLANKS); *line; line = next_field(line)) {
        count++;
        for (size_t i = 0; i < PT_FRAMESTATS_READ; i++)
            if (layout->places[i] == count && !read_whole_number(line, &values[i])) {
                if (i <= FLAGS)
                    return false;
                values[i] = 0; /* a frame can do without it */
            }
    }
    return count == layout->count;
}

/* A row can hold junk, or times left by the frame that had its place in the ring before. */
static bool is_possible(const int64_t at[PT_FRAMESTATS_READ])
{
    const int64_t slack_ns = 100 * (int64_t)PT_MS;
    if (at[FLAGS] < 0 || at[FLAGS] > UINT32_MAX || at[INTENDED_VSYNC] <= 0 || at[SYNC] <= 0 ||
        at[COMPLETED] <= at[INTENDED_VSYNC] || at[COMPLETED] - at[INTENDED_VSYNC] > LONGEST_NS)
        return false;
    for (enum column column = INPUT; column <= SYNC_QUEUED; column++)
        if (at[column] > 0 &&
            (at[INTENDED_VSYNC] - at[column] > slack_ns || at[column] - at[COMPLETED] > slack_ns))
            return false;
    return true;
}

static uint64_t between(int64_t from_ns, int64_t to_ns)
{
    return from_ns > 0 && to_ns > from_ns ? (uint64_t)(to_ns - from_ns) : 0;
}

/* Android 11 learns the GPU's end a few frames later, and until then the row may have an old one.
 * Before Android 13, the swap stands for the last command, as in Android's own figures. */
static uint64_t gpu_span(const int64_t at[PT_FRAMESTATS_READ])
{
    const int64_t end_ns = at[GPU_COMPLETED];
    const bool has_submission = at[SUBMITTED] >= at[SYNC] && at[SUBMITTED] <= at[COMPLETED];
    const int64_t start_ns = has_submission ? at[SUBMITTED] : at[SWAP];
    if (start_ns <= 0 || end_ns < at[SYNC] || end_ns - at[COMPLETED] > LONGEST_NS)
        return PT_GFX_NO_TIME;
    return between(start_ns, end_ns);
}

struct pt_gfx_row pt_framestats_row(const char *line, const struct pt_framestats_layout *layout)
{
    int64_t at[PT_FRAMESTATS_READ] = {0};
    if (!read_values(line, layout, at))
        return (struct pt_gfx_row){0};
    struct pt_gfx_row row = {.sound = is_possible(at),
                             .flags = (uint32_t)at[FLAGS],
                             .vsync_ns = (uint64_t)at[INTENDED_VSYNC],
                             .sync_ns = (uint64_t)at[SYNC],
                             .end_ns = (uint64_t)at[COMPLETED]};
    for (size_t stage = 0; stage < PT_GFX_STAGES; stage++)
        row.parts_ns[stage] = between(at[stage], at[stage + 1]);
    /* The wait for the render thread belongs to the frame before. */
    row.parts_ns[DRAW] -= PT_MIN(between(at[SYNC_QUEUED], at[SYNC]), row.parts_ns[DRAW]);
    /* The header of 23 columns has these two names the wrong way round. */
    for (enum column column = INTERVAL; column <= START_TIME; column++)
        if (at[column] >= (int64_t)PT_MS && at[column] <= (int64_t)PT_SECOND)
            row.period_ns = (uint64_t)at[column];
    const uint64_t deadline_ns = between(at[INTENDED_VSYNC], at[DEADLINE]);
    row.deadline_ns = deadline_ns <= LONGEST_NS ? deadline_ns : 0;
    row.gpu_ns = row.sound ? gpu_span(at) : PT_GFX_NO_TIME;
    return row;
}
