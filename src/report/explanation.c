#include "report/explanation.h"

#include "analysis/name_hints.h"
#include "report/causes.h"
#include "report/figure.h"
#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *name, *work, *test;
} cause_words[PT_CAUSES] = {
    {"Pixels", "pixel work", "rasterising and shading fragments"},
    {"Geometry", "geometry work", "vertex work and the overhead of draws"},
    {"Fixed", "load, clear and store", "the load, clear and store of attachments"},
};

static struct pt_line say_share(struct pt_estimate share, bool ascii)
{
    /* Adding 0 turns a negative zero into a plain one. */
    return pt_line_of("%.0f%% %s%.0f", round(100 * share.mean) + 0.0, ascii ? "+/-" : "±",
                      ceil(100 * share.margin));
}

static struct pt_line say_time(struct pt_estimate time_ns, bool ascii)
{
    const struct pt_figure figure = pt_figure_change(time_ns, ascii);
    return pt_line_of("%s %s", figure.value, figure.margin);
}

struct pt_line pt_say_pipeline_name(const struct pt_profile *profile, uint32_t number)
{
    const struct pt_name_hints hints = pt_pipeline_hints(pt_profile_pipeline(profile, number));
    struct pt_line line = pt_line_of("%s", hints.count ? hints.lead : "");
    for (size_t i = 0; i < hints.count; i++)
        pt_line_add(&line, "%s%s", i ? "+" : "", pt_cells_shorten(hints.names[i], 60, false).text);
    pt_line_add(&line, "%s", hints.has_more ? "+more" : "");
    return line;
}

static struct pt_line say_pipeline(const struct pt_profile *profile, uint32_t number)
{
    const struct pt_line name =
        pt_cells_shorten(pt_say_pipeline_name(profile, number).text, 40, false);
    return *name.text ? pt_line_of("pipeline %u '%s'", number, name.text)
                      : pt_line_of("pipeline %u", number);
}

static struct pt_line say_draws(const struct pt_profile *profile, const struct pt_stage *stage,
                                const struct pt_culprit *culprit)
{
    const struct pt_suspect *draws = culprit->draws;
    if (culprit->is_pipeline)
        return pt_line_of("the %u draws of %s", draws->count,
                          say_pipeline(profile, draws->pipeline).text);
    const pt_labels *labels = &stage->work->labels;
    bool own_label =
        *draws->label && !(labels->count && strcmp(PT_LAST(labels)->name, draws->label) == 0);
    struct pt_line name =
        own_label ? pt_line_of("%s", draws->label) : say_pipeline(profile, draws->pipeline);
    name = pt_cells_shorten(name.text, 60, false);
    return draws->count == 1 ? pt_line_of("draw %u (%s)", draws->first + 1, name.text)
                             : pt_line_of("draws %u to %u (%s)", draws->first + 1,
                                          draws->first + draws->count, name.text);
}

static struct pt_line say_chief(const struct pt_causes *causes, bool ascii)
{
    if (causes->chief == PT_CAUSE_UNCLEAR)
        return pt_line_of("The margins are too wide to say what limits this pass");
    if (causes->chief != PT_CAUSE_MIXED)
        return pt_line_of("%s of this pass is %s",
                          say_share(causes->shares[causes->chief], ascii).text,
                          cause_words[causes->chief].work);
    struct pt_line line = pt_line_of("No single cost dominates this pass:");
    for (enum pt_cause cause = 0; cause < PT_CAUSES; cause++)
        pt_line_add(&line, "%s %s is %s", cause ? "," : "",
                    say_share(causes->shares[cause], ascii).text, cause_words[cause].work);
    return line;
}

struct pt_line pt_say_answer(const struct pt_summary *summary, const struct pt_stage *stage,
                             bool ascii)
{
    const struct pt_causes causes = pt_causes_of(summary, stage);
    if (!causes.experiments)
        return (struct pt_line){""};
    struct pt_line line = say_chief(&causes, ascii);
    for (const struct pt_culprit *one = causes.culprits;
         one < causes.culprits + causes.culprit_count; one++)
        pt_line_add(&line, "; %s cost%s %s (%s)", say_draws(summary->profile, stage, one).text,
                    one->draws->count == 1 ? "s" : "", say_time(one->cost_ns, ascii).text,
                    say_share(one->share, ascii).text);
    if (causes.experiments->repeats_draws)
        pt_line_add(
            &line, "; its draws cannot be timed separately, because a secondary buffer runs twice");
    else if (causes.culprit_count == 0 && causes.experiments->draws > 1)
        pt_line_add(&line, "; no draw stands out from the noise");
    pt_line_add(&line, ".");
    if (causes.unlike_profile)
        pt_line_add(&line, " The pass took %s here, but %s in the profile, so go by the shares.",
                    say_time(causes.whole_ns, ascii).text, say_time(stage->duration, ascii).text);
    if (*causes.experiments->caveat)
        pt_line_add(&line, " %s", causes.experiments->caveat);
    return line;
}

const char *pt_say_untried(const struct pt_work *work)
{
    switch (work->kind) {
    case PT_WORK_RENDER:
        return work->draws ? NULL
                           : "This pass has no draws, so all its time is load, clear and store.";
    case PT_WORK_COMPUTE:
        return "There are no experiments for a dispatch, because it has no pixels or draws to "
               "remove. To try another shader, edit this one in the view, or use `passtime diff "
               "--replace-shader`.";
    case PT_WORK_TRANSFER:
        return "A transfer has no shader or draws to change, so there are no experiments. Its time "
               "follows from its size and formats: try moving less, and compare with `passtime "
               "diff`.";
    default:
        return "There are experiments only for render passes. Change the app, and compare with "
               "`passtime diff`.";
    }
}

static void say_experiments(const struct pt_causes *causes, const struct pt_stage *stage,
                            const struct pt_line_sink *sink)
{
    const struct pt_experiments *experiments = causes->experiments;
    for (enum pt_cause cause = 0; cause < PT_CAUSES; cause++)
        sink->take(sink->context, cause_words[cause].name,
                   pt_line_of("%s, %s: %s", say_share(causes->shares[cause], sink->ascii).text,
                              say_time(causes->times_ns[cause], sink->ascii).text,
                              cause_words[cause].test)
                       .text);
    struct pt_line whole =
        pt_line_of("%s in %zu rounds", say_time(causes->whole_ns, sink->ascii).text,
                   experiments->whole_ns.count);
    if (experiments->alone)
        pt_line_add(&whole, ", looped without the rest of the frame");
    if (experiments->disturbed)
        pt_line_add(&whole, "; other programs disturbed %u of %u blocks", experiments->disturbed,
                    experiments->replays);
    if (stage->drift)
        pt_line_add(&whole, "; DRIFT: the loops do different work than the app");
    sink->take(sink->context, "Whole", whole.text);
}

static void say_finding(void *context, const struct pt_finding *finding)
{
    const struct pt_line_sink *sink = context;
    sink->take(sink->context, "Finding", finding->text);
}

void pt_say_explanation(const struct pt_summary *summary, const struct pt_stage *stage,
                        const struct pt_line_sink *sink)
{
    const struct pt_causes causes = pt_causes_of(summary, stage);
    if (causes.experiments) {
        sink->take(sink->context, "", pt_say_answer(summary, stage, sink->ascii).text);
        say_experiments(&causes, stage, sink);
    }
    if (causes.overdraw >= 0)
        sink->take(sink->context, "Overdraw",
                   pt_line_of("%.2f fragment invocations per pixel", causes.overdraw).text);
    if (causes.vertices_per_pixel >= 0)
        sink->take(sink->context, "Vertices",
                   pt_line_of("%.*f per pixel", causes.vertices_per_pixel < 0.01 ? 5 : 2,
                              causes.vertices_per_pixel)
                       .text);
    pt_findings_visit(summary, stage, say_finding, (void *)sink);
}

void pt_say_pipelines(const struct pt_profile *profile, const struct pt_work *work,
                      const struct pt_line_sink *sink)
{
    PT_EACH (number, &work->pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        if (!pipeline)
            continue;
        sink->take(sink->context, "Pipeline",
                   pt_line_of("%u%s%s", *number, *pipeline->name ? " " : "", pipeline->name).text);
        PT_EACH (shader, &pipeline->shaders)
            sink->take(sink->context, "Shader",
                       pt_line_of("%s %s %s, %" PRIu64 " bytes%s%s", shader->id, shader->stage,
                                  shader->entry, shader->bytes, *shader->name ? ", " : "",
                                  shader->name)
                           .text);
    }
}
