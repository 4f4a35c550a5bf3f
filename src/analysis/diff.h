/* Two frames compared. No I/O. It points into both profiles, which must not change meanwhile. */
#ifndef PT_ANALYSIS_DIFF_H
#define PT_ANALYSIS_DIFF_H
#include "analysis/match.h"
#include "analysis/ratio.h"

enum pt_judgement {
    PT_NO_CLEAR_CHANGE,
    PT_FASTER,
    PT_SLOWER,
    PT_UNSOUND, /* the times are not to be trusted, whatever their interval */
    PT_ADDED,
    PT_REMOVED,
    PT_JUDGEMENTS,
};

extern const char *const pt_judgement_names[PT_JUDGEMENTS];

/* Total, Active or a stage. */
struct pt_difference {
    const char *name;
    const struct pt_stage *stages[PT_SIDES]; /* NULL where it is lacking, and for the frame */
    struct pt_estimate times[PT_SIDES];
    struct pt_ratio ratio;
    enum pt_judgement judgement;
    bool controlled;
    double
        typical_ns; /* of A, which the ratio is about: the median of its pairs, or else its mean */
    const double *pairs_ns[PT_SIDES]; /* its time in each pair; NULL unless paired and matched */
};

struct pt_counter_pair {
    const struct pt_counter *counter;
    size_t index[PT_SIDES]; /* in each summary */
};

struct pt_counter_change {
    struct pt_estimate values[PT_SIDES];
    struct pt_ratio ratio;
    bool changed; /* beyond its interval */
};

enum pt_picture_verdict {
    PT_PICTURES_UNCHECKED,
    PT_PICTURES_SAME,
    PT_PICTURES_CHANGED,
    PT_PICTURES_UNCLEAR, /* the baseline's own replays differ as much */
};

struct pt_picture_change {
    enum pt_picture_verdict verdict;
    size_t pixels, changed, varying; /* the varying differ between the baseline's own replays */
    unsigned most;                   /* the largest change of a channel, of 255 */
    double mean;                     /* of that, over the changed pixels */
    const char *doubt; /* why it is unchecked, or may mislead, as part of a sentence; or NULL */
};

enum pt_diff_method {
    PT_DIFF_SAVED,
    PT_DIFF_PAIRED, /* the two frames took turns, as analysis/pairs.h says */
    PT_DIFF_SHADER, /* the same, and each launch has both sides */
};

/* How the pairs were taken. */
struct pt_sampling {
    double risk_share; /* 1 if their number was fixed beforehand; else see analysis/stopping.h */
    bool by_launch;    /* the frames were not held at once */
    bool timed_out;
};

struct pt_diff {
    enum pt_diff_method method;
    struct pt_summary *sides[PT_SIDES];
    struct pt_sampling sampling;
    size_t pairs;   /* 0 for two saved profiles */
    bool disturbed; /* too few pairs were clean on both sides, so all samples count */
    bool sound;     /* both sides are, and it is not disturbed */
    bool unlike;    /* only one side was isolated, or timed in the app, which shifts its times */
    struct pt_difference total, active;
    PT_VEC(struct pt_difference) stages; /* the clear changes first, and the larger first */
    size_t counts[PT_JUDGEMENTS];        /* of the stages */
    struct pt_steady steady;
    PT_VEC(struct pt_counter_pair) counters; /* that both sides have */
    struct pt_picture_change picture;
    pt_strings warnings;
    double *pair_times_ns;
};

/* NULL when out of memory. */
struct pt_diff *pt_diff_new(const struct pt_profile *before, const struct pt_profile *after,
                            enum pt_diff_method method);
/* The same, for a number of pairs that was not fixed beforehand. */
struct pt_diff *pt_diff_of_pairs(const struct pt_profile *before, const struct pt_profile *after,
                                 enum pt_diff_method method, struct pt_sampling sampling);
void pt_diff_free(struct pt_diff *diff);
/* Contention and drift spoil times and leave counts true. Skipped work spoils both. */
bool pt_summary_lacks_work(const struct pt_summary *summary);
/* Whether more pairs could not give it sound times. */
bool pt_diff_is_hopeless(const struct pt_diff *diff);

/* A counter of a stage, or of the frame for Total and Active. */
struct pt_counter_change pt_diff_counter(const struct pt_diff *diff, const struct pt_difference *of,
                                         const struct pt_counter_pair *pair);

/* How many measurements a counter's value comes from, for pt_ratio_of_estimates. */
size_t pt_counter_replays(const struct pt_summary *summary, const char *id,
                          struct pt_estimate value);

/* Each of these shifts a frame's times. */
struct pt_timing_method {
    bool in_app, under_capture;
};

struct pt_timing_method pt_timing_method_of(const struct pt_summary *summary);

struct pt_side_picture {
    const pt_bytes *rgb; /* NULL if there is none */
    uint32_t width, height;
    const struct pt_stage_picture *thumbnail; /* of a stage, if it has one */
};

struct pt_picture_pair {
    bool of_stage;
    struct pt_side_picture sides[PT_SIDES];
    struct pt_picture_change change;
    /* Empty unless they were compared. A pixel is black if it is the same, grey to white if it
     * changed, and blue if it varies. */
    pt_bytes difference;
};

/* The frame's pictures for Total and Active, or the thumbnails of a stage's image at that place.
 * Free `difference`. False when out of memory. */
bool pt_picture_pair_make(const struct pt_diff *diff, const struct pt_difference *row,
                          uint32_t place, struct pt_picture_pair *out);
/* Appends only the difference of the frames' pictures. False when out of memory. */
bool pt_picture_difference(const struct pt_profile *before, const struct pt_profile *after,
                           pt_bytes *rgb);
/* The place to show first. */
uint32_t pt_diff_first_image(const struct pt_diff *diff, const struct pt_difference *row);

static inline struct pt_side_picture pt_picture_pair_difference(const struct pt_picture_pair *pair)
{
    return (struct pt_side_picture){pair->difference.count ? &pair->difference : NULL,
                                    pair->sides[PT_BEFORE].width, pair->sides[PT_BEFORE].height,
                                    NULL};
}

/* Two steps of pt_diff_new. The first is false when out of memory. */
bool pt_diff_warn(struct pt_diff *diff);
struct pt_picture_change pt_compare_pictures(const struct pt_profile *before,
                                             const struct pt_profile *after);
#endif
