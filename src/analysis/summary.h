/* Everything that the view and the reports show of a frame profile, worked out from its raw
 * samples. No I/O. It points into the profile: make a new one after the profile changes.
 * Times are nanoseconds, and an absent figure is NaN. Every string is clean; none is NULL. */
#ifndef PT_ANALYSIS_SUMMARY_H
#define PT_ANALYSIS_SUMMARY_H
#include "analysis/clock.h"
#include "analysis/estimate.h"
#include "model/profile.h"

/* A place on the timeline: means over the kept samples, with segments laid end to end. */
struct pt_span {
    double start_ns, end_ns;
};

/* A stage's duration: the part of its span after the earlier stages on its queue have ended. So the
 * durations on a queue add up, even where the GPU overlaps its stages. NaN if the span has no end.
 */
static inline double pt_stage_duration_ns(struct pt_span span, double earlier_end_ns)
{
    const double duration_ns = span.end_ns - fmax(span.start_ns, earlier_end_ns);
    return duration_ns < 0 ? 0 : duration_ns;
}

enum pt_verdict {
    PT_SAMPLE_KEPT,
    PT_SAMPLE_CONTENDED, /* dropped: another program used the device */
    PT_SAMPLE_OUTLIER,
};

/* One loop of the whole frame. */
struct pt_sample {
    uint32_t replay; /* numbered from 0 among the Timing replays */
    uint32_t launch; /* as in its replay */
    enum pt_verdict verdict;
    double total_ns, active_ns;
    double others_share; /* of the device, that other programs took */
    const char
        *other_program; /* its name, where the verdict is PT_SAMPLE_CONTENDED and it is known */
};

#define PT_MOST_FORKS 8
#define PT_NO_STAGE UINT32_MAX

struct pt_stage {
    const struct pt_work *work;    /* kind, queue, labels, attachments, draws */
    char *name;                    /* with its shape or a number added, if others share it */
    char *shape;                   /* such as "800x600, 3 draws, B8G8R8A8_UNORM+D16_UNORM" */
    const char *given_name;        /* the user's; or "" */
    uint16_t forks[PT_MOST_FORKS]; /* the bytes at which other names part from it, ascending */
    uint16_t fork_count;
    uint32_t fold; /* among the summary's folds, from 1; or 0 */
    size_t submit; /* index in the summary's submits */
    struct pt_span span;
    struct pt_estimate duration;
    double share, share_margin; /* its duration over the frame's Total, 0 to 1 */
    bool drift;
    double *samples_ns;           /* its duration in each of the summary's samples */
    struct pt_estimate *counters; /* one for each of the summary's counters */
    const char **unsampled;       /* if it has looped alone: why each of those is absent, or "" */
};

struct pt_submit {
    const struct pt_work *work;
    struct pt_span span;
};

/* One region of a debug label, with the stages inside it at any depth; or a fold, which is a run of
 * like transfers with nothing between them. */
struct pt_group {
    const char *name;
    uint32_t queue, depth;          /* depth 0 is outermost */
    size_t first_stage, last_stage; /* between them may lie stages of other queues */
    size_t stage_count;
    struct pt_span span;
    struct pt_estimate duration; /* of the sum of its stages' durations */
    double share, share_margin;
    bool drift;
};

struct pt_frame_counter {
    const struct pt_counter *counter; /* id, name, type, units, description */
    struct pt_estimate value;
    bool partial;        /* some stage's value is missing from it */
    const char *because; /* why it is absent or partial; else "" */
};

enum pt_picture_check {
    PT_PICTURE_UNCHECKED,
    PT_PICTURE_SAME, /* after looping, as from the first execution */
    PT_PICTURE_DIFFERENT,
};

/* A stretch of the timeline in which some stage runs. */
struct pt_busy {
    struct pt_span span;
    double before_ns; /* the length of all earlier ones */
};

/* For analysis/image_access.h. */
struct pt_image_access_entry {
    uint64_t key;
    size_t stage;
};

/* A stage reads an image that `other` wrote, or writes one that `other` reads. */
struct pt_flow_link {
    uint32_t stage;
    bool writes;
    uint32_t image;
    uint32_t other; /* PT_NO_STAGE if there is none in the frame */
};

struct pt_summary {
    const struct pt_profile *profile;
    struct pt_estimate total, active;
    uint32_t segments, queues; /* queues: one more than the highest in use */
    bool drift;
    bool restored;        /* the samples were taken with contents put back between loops */
    bool restoring_helps; /* that gives less drift than plain loops */
    bool sound;           /* false with no times, drift, skipped calls or work, or a busy device */
    enum pt_picture_check picture;
    struct pt_series calibration; /* the times of a fixed workload between the loops */
    double
        wander; /* of the device's speed, as a share: by that or by Total, whichever shows more */
    const struct pt_held *held; /* the first launch that was timed, or else the first; or NULL */
    size_t launches;            /* that gave samples */
    double
        launch_spread; /* the standard deviation that Total's margin allows a launch, as a share */
    double stamps_ns;  /* of Total, that may be the cost of our own timestamps */
    double clock_mhz;  /* the GPU's mean clock over the Timing replays */
    struct pt_clock_range clock;
    double shared; /* of the GPU, that another program took in samples that were kept all the same;
                      or 0 */
    const char *shared_with;

    PT_VEC(struct pt_sample) samples;
    size_t replays, kept, dropped_contended, dropped_outlier;
    const char *other_program; /* what disturbed most of the dropped ones; "" if none was */
    const char *evidence;      /* the source that watched for other programs; "" if none could */
    const char *unchecked_because; /* then; NULL if the profile does not say */

    PT_VEC(struct pt_stage) stages; /* in the order of submission; the index is the stage's id */
    PT_VEC(struct pt_submit) submits;
    PT_VEC(struct pt_group) groups; /* in the order of their first stages, outer before inner */
    PT_VEC(struct pt_group) folds;  /* in order */
    pt_strings fold_names;
    PT_VEC(struct pt_flow_link) links; /* for analysis/flow.h */
    PT_VEC(struct pt_frame_counter) counters;
    PT_VEC(struct pt_busy) busy;
    PT_VEC(struct pt_image_access_entry) accesses;
    pt_strings warnings; /* whole sentences, gravest first */
};

/* Works on a profile at any point of its making. NULL when out of memory. */
struct pt_summary *pt_summary_new(const struct pt_profile *profile);
void pt_summary_free(struct pt_summary *summary);

/* The stage's value of the summary's counter with that index. */
struct pt_frame_counter pt_stage_counter(const struct pt_summary *summary,
                                         const struct pt_stage *stage, size_t index);
/* The share, 0 to 1, of a stretch of the timeline that stages cover. Takes logarithmic time. */
double pt_summary_utilisation(const struct pt_summary *summary, struct pt_span stretch);
#endif
