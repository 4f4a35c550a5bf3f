#include "analysis/known_cases.h"

#include <string.h>

const struct pt_known_case pt_known_cases[] = {
    {"entry-points", "6 9 12 15 18", .invocations = "64 128 192"},
    {"unlabelled", "3 3 6", "64", .samples = "65536 65536 32768"},
    {"labels", "3 6 9 12", "64 128 192", .samples = "65536 131072 196608 262144"},
    {"suspend", "6 9", "", .samples = "131072 196608"},
    {"secondaries", "9 12", "128", .samples = "196608 262144"},
    {"secondary-twice", "6 9", .invocations = "64 64"},
    {"buffer-twice", "3", "64 64 64", .samples = "65536"},
    {"multiview", .samples = "131072 262144"},
    {"semaphore", "3 6 9", "", .samples = "65536 131072 196608"},
    {"two-queues", "3 9", "128", .samples = "65536 196608"},
    {"ownership", "3", "", .samples = "65536"},
    {"polled-fence", "3 3 6", "", .samples = "65536 65536 32768"},
    {"host-wait", "3 6", "", .samples = "65536 131072"},
    {"events", "3", "64 128", .samples = "65536"},
    {"own-queries", "3 ? 9", "?", .samples = "? 131072 196608"},
    {"layouts", "3 6 9", "", .samples = "65536 131072 49152"},
    {"pictures", .samples = "49152 38912 49152 32768 16512"},
    {"drift-depth", "3", "", .samples = "65536"},
    {"drift-blend", "3", "", .samples = "65536"},
    {"drift-indirect", "3", .samples = "65536"},
    {"drift-mapped", .vertices = "3 6"},
    {"drift-waiting", "3", .samples = "65536"},
    {"drift-unsaved", .drifts = true},
    {"ray-pipeline", "12", .invocations = ""},
    {"ray-query", "6", .invocations = "8"},
    {"indirect-build", "6", .invocations = "8"},
    {"micromap", "3", .invocations = ""},
    {"mesh", "9", "", .samples = "393216 393216"},
    {"shader-objects", "6 9", .invocations = "3"},
    {"descriptor-buffer", "6", .invocations = "2"},
    {"descriptor-heap", "12", .invocations = "4"},
    {"descriptors2", "3 6 3 6", .invocations = ""},
    {"host-copy", "3", .invocations = ""},
    {"local-read", "6", "", .samples = "32768"},
    {"generated", "12 9", .invocations = "3"},
    {"preprocessed", "? 12 9", .invocations = "?"},
    {"addresses", "6", .invocations = "2"},
    {0},
};

/* A counter that the driver lacks is the matter of another check. */
static bool counts_are(const struct pt_summary *summary, const char *id, const char *expected,
                       struct pt_error *found)
{
    PT_EACH (counter, &summary->counters) {
        struct pt_error counts = {""};
        if (!expected || strcmp(counter->counter->id, id) != 0 || isnan(counter->value.mean))
            continue;
        PT_EACH (stage, &summary->stages) {
            const double count = stage->counters[counter - summary->counters.items].mean;
            const char *space = *counts.message ? " " : "";
            if (isnan(count))
                pt_error_append(&counts, "%s?", space);
            else if (count != 0)
                pt_error_append(&counts, "%s%.10g", space, count);
        }
        if (strcmp(counts.message, expected) != 0)
            return PT_FAIL(found, "%s are [%s], and should be [%s]", id, counts.message, expected);
    }
    return true;
}

bool pt_known_case_holds(const struct pt_known_case *known, const struct pt_summary *summary,
                         struct pt_error *found)
{
    PT_EACH (stage, &summary->stages)
        if (!(stage->duration.mean >= 0))
            return PT_FAIL(found, "%s has no time", stage->name);
    if (summary->drift != known->drifts)
        return PT_FAIL(found, known->drifts ? "its drift was not seen" : "its loops drift");
    if (!known->drifts && summary->picture != PT_PICTURE_SAME)
        return PT_FAIL(found, "its picture %s",
                       summary->picture == PT_PICTURE_DIFFERENT ? "changed in the loops"
                                                                : "is missing");
    return counts_are(summary, "input_vertices", known->vertices, found) &&
           counts_are(summary, "compute_invocations", known->invocations, found) &&
           counts_are(summary, "samples_passed", known->samples, found);
}
