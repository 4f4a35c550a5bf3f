#include "agent/rivals/rivals.h"

#include "agent/rivals/source.h"

#include <stdio.h>

struct pt_rivals {
    struct pt_gpu_identity gpu;
    struct pt_procfs procfs;
    const struct pt_rival_source *source;
    void *state;
    bool begun;
    const char *gap;
};

/* The first that opens is used, so those that can judge a single loop come first. */
static const struct pt_rival_source *const sources[] = {
    &pt_cpu_source,
    &pt_drm_source,
    &pt_nvml_source,
};

struct pt_rivals *pt_rivals_open(const struct pt_gpu_identity *gpu, const char *root)
{
    struct pt_rivals *rivals = calloc(1, sizeof *rivals);
    if (!rivals)
        return NULL;
    rivals->gpu = *gpu;
    if (pt_procfs_open(&rivals->procfs, root)) {
        for (size_t i = 0; i < PT_COUNT(sources); i++) {
            rivals->source = sources[i];
            rivals->state = sources[i]->open(&rivals->gpu, &rivals->procfs);
            if (rivals->state)
                return rivals;
        }
        pt_procfs_close(&rivals->procfs);
    }
    free(rivals);
    return NULL;
}

void pt_rivals_close(struct pt_rivals *rivals)
{
    if (!rivals)
        return;
    rivals->source->close(rivals->state);
    pt_procfs_close(&rivals->procfs);
    free(rivals);
}

const char *pt_rivals_source(const struct pt_rivals *rivals)
{
    return rivals ? rivals->source->name : "";
}

static const char no_reading[] = "the usage figures could not be read, or had no sample yet";

static void describe(struct pt_rivals *rivals, const struct pt_rival_finding *finding,
                     struct pt_rival_use *out)
{
    *out = (struct pt_rival_use){.share = PT_MIN(finding->share, 1.0)};
    if (finding->greediest)
        pt_procfs_name(&rivals->procfs, finding->greediest, out->name, sizeof out->name);
    else if (finding->name)
        snprintf(out->name, sizeof out->name, "%s", finding->name);
    if (finding->gap)
        rivals->gap = finding->gap;
}

void pt_rivals_begin(struct pt_rivals *rivals)
{
    if (!rivals || !rivals->source->begin)
        return;
    rivals->begun = rivals->source->begin(rivals->state);
    if (!rivals->begun)
        rivals->gap = no_reading;
}

static bool ask(struct pt_rivals *rivals, bool (*judge)(void *, struct pt_rival_finding *),
                struct pt_rival_use *out)
{
    struct pt_rival_finding finding = {0};
    if (!judge(rivals->state, &finding)) {
        rivals->gap = no_reading;
        return false;
    }
    describe(rivals, &finding, out);
    return true;
}

bool pt_rivals_end(struct pt_rivals *rivals, struct pt_rival_use *out)
{
    if (!rivals || !rivals->begun)
        return false;
    rivals->begun = false;
    return ask(rivals, rivals->source->end, out);
}

bool pt_rivals_overall(struct pt_rivals *rivals, struct pt_rival_use *out)
{
    return rivals && rivals->source->overall && ask(rivals, rivals->source->overall, out);
}

const char *pt_rivals_take_gap(struct pt_rivals *rivals)
{
    if (!rivals)
        return "no usage figures can be had from this driver, or from inside this sandbox";
    const char *gap = rivals->gap;
    rivals->gap = NULL;
    return gap;
}
