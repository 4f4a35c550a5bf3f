#include "report/causes.h"
#include "report/explanation.h"
#include "report/findings.h"
#include "report/json_values.h"

static json_t *part_of(struct pt_estimate time_ns, struct pt_estimate share)
{
    return json_pack("{so so}", "time", pt_json_estimate(time_ns), "share",
                     pt_json_estimate(share));
}

static json_t *culprit_of(const struct pt_culprit *culprit)
{
    const struct pt_suspect *draws = culprit->draws;
    return json_pack("{sI sI so sI so so}", "first", (json_int_t)draws->first + 1, "last",
                     (json_int_t)draws->first + draws->count, "label", pt_json_text(draws->label),
                     "pipeline", (json_int_t)draws->pipeline, "time",
                     pt_json_estimate(culprit->cost_ns), "share", pt_json_estimate(culprit->share));
}

static json_t *costly_pipeline_of(const struct pt_culprit *culprit)
{
    return json_pack("{sI sI so so}", "pipeline", (json_int_t)culprit->draws->pipeline, "draws",
                     (json_int_t)culprit->draws->count, "time", pt_json_estimate(culprit->cost_ns),
                     "share", pt_json_estimate(culprit->share));
}

json_t *pt_json_experiments(const struct pt_summary *summary, const struct pt_stage *stage)
{
    static const char *const names[] = {"pixels", "geometry", "attachments", "mixed", "unclear"};
    const struct pt_causes causes = pt_causes_of(summary, stage);
    const struct pt_experiments *experiments = causes.experiments;
    if (!experiments)
        return json_null();
    json_t *culprits = json_array(), *pipelines = json_array();
    for (size_t i = 0; i < causes.culprit_count; i++)
        if (causes.culprits[i].is_pipeline)
            pipelines = pt_json_add(pipelines, costly_pipeline_of(&causes.culprits[i]));
        else
            culprits = pt_json_add(culprits, culprit_of(&causes.culprits[i]));
    // clang-format off
    return json_pack(
        "{ss so ss so so so so so so sb sI sI sI}",
        "answer", pt_say_answer(summary, stage, false).text,
        "caveat", pt_json_text(experiments->caveat),
        "limit", names[causes.chief],
        "whole", pt_json_estimate(causes.whole_ns),
        names[0], part_of(causes.times_ns[0], causes.shares[0]),
        names[1], part_of(causes.times_ns[1], causes.shares[1]),
        names[2], part_of(causes.times_ns[2], causes.shares[2]),
        "costly_draws", culprits,
        "costly_pipelines", pipelines,
        "alone", experiments->alone,
        "rounds", (json_int_t)experiments->whole_ns.count,
        "replays", (json_int_t)experiments->replays,
        "disturbed", (json_int_t)experiments->disturbed);
    // clang-format on
}

struct finding_list {
    const struct pt_summary *summary;
    json_t *items;
};

static void add_finding(void *context, const struct pt_finding *finding)
{
    struct finding_list *list = context;
    json_t *other =
        finding->other ? json_integer(finding->other - list->summary->stages.items) : json_null();
    list->items =
        pt_json_add(list->items, json_pack("{ss so so}", "kind", finding->kind, "text",
                                           pt_json_text(finding->text), "other_stage", other));
}

json_t *pt_json_findings(const struct pt_summary *summary, const struct pt_stage *stage)
{
    struct finding_list list = {summary, json_array()};
    pt_findings_visit(summary, stage, add_finding, &list);
    return list.items;
}

static json_t *pipeline_of(const struct pt_pipeline *pipeline)
{
    json_t *shaders = json_array();
    PT_EACH (shader, &pipeline->shaders)
        shaders = pt_json_add(shaders, json_pack("{ss ss ss so sI}", "id", shader->id, "stage",
                                                 shader->stage, "entry", shader->entry, "name",
                                                 pt_json_text(shader->name), "bytes",
                                                 (json_int_t)shader->bytes));
    return json_pack("{sI so so}", "id", (json_int_t)pipeline->number, "name",
                     pt_json_text(pipeline->name), "shaders", shaders);
}

json_t *pt_json_pipelines(const struct pt_profile *profile, const struct pt_work *work)
{
    json_t *pipelines = json_array();
    PT_EACH (number, &work->pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        if (pipeline)
            pipelines = pt_json_add(pipelines, pipeline_of(pipeline));
    }
    return pipelines;
}
