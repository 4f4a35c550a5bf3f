#include "report/frame_words.h"

#include "base/text.h"

void pt_say_frame_facts(const struct pt_summary *summary, const struct pt_line_sink *sink)
{
    const struct pt_profile *profile = summary->profile;
    sink->take(sink->context, "Tag", profile->settings.tag);
    sink->take(sink->context, "Source", pt_say_source(summary).text);
    if (*profile->gpu.model)
        sink->take(sink->context, "GPU",
                   pt_line_of("%s, %s", profile->gpu.model, profile->gpu.driver).text);
    sink->take(sink->context, "Method", pt_say_method(summary).text);
    sink->take(sink->context, "Samples", pt_say_samples(summary).text);
}

void pt_say_frame_warnings(const struct pt_summary *summary, const struct pt_line_sink *sink)
{
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (summary->profile->tasks[task].status.state != PT_TASK_DONE)
            sink->take(sink->context, "!", pt_say_task(summary->profile, task, false).text);
    PT_EACH (warning, &summary->warnings)
        sink->take(sink->context, "!", *warning);
}

void pt_say_work(const struct pt_stage *stage, const struct pt_line_sink *sink)
{
    const struct pt_work *work = stage->work;
    struct pt_line labels = {""};
    PT_EACH (label, &work->labels)
        pt_line_add(&labels, "%s%s", label == work->labels.items ? "" : " > ", label->name);
    sink->take(sink->context, "Labels", work->labels.count > 1 ? labels.text : "");
    if (work->kind == PT_WORK_RENDER && work->width) {
        struct pt_line shape = pt_line_of("%ux%u, %u draw%s", work->width, work->height,
                                          work->draws, pt_plural(work->draws));
        if (work->views)
            pt_line_add(&shape, ", %u views", work->views);
        sink->take(sink->context, "Pass", shape.text);
    } else {
        sink->take(sink->context, "Command", stage->shape);
    }
    PT_EACH (one, &work->attachments)
        sink->take(sink->context, one->role,
                   pt_line_of("%s%s%s, %s/%s",
                              one->image ? pt_line_of("T%u ", one->image).text : "", one->format,
                              one->samples > 1 ? pt_line_of(" x%u", one->samples).text : "",
                              one->load, one->store)
                       .text);
}

struct pt_line pt_say_count(struct pt_estimate count, const char *sign, bool ascii)
{
    const struct pt_figure figure = pt_figure_count(count, ascii);
    struct pt_line line = pt_line_of("%s%s", figure.value, isnan(count.mean) ? "" : sign);
    if (count.margin != 0 && *figure.margin)
        pt_line_add(&line, " %s", figure.margin);
    return line;
}

struct pt_line pt_say_frame_counter(const struct pt_frame_counter *of, bool ascii)
{
    struct pt_line line = pt_say_count(of->value, pt_say_percent(of->counter), ascii);
    if (*of->because)
        pt_line_add(&line, " (%s%s)", of->partial ? "partial: " : "", of->because);
    return line;
}

struct pt_line pt_say_counter_fully(const struct pt_frame_counter *of, bool ascii)
{
    struct pt_line line =
        pt_line_of("%s: %s", of->counter->name, pt_say_count(of->value, "", ascii).text);
    if (!isnan(of->value.mean) && *of->counter->units)
        pt_line_add(&line, " %s", of->counter->units);
    if (*of->because)
        pt_line_add(&line, " (%s%s)", of->partial ? "partial: " : "", of->because);
    return line;
}

static int by_cost(const void *left, const void *right)
{
    const struct pt_stage *a = *(const struct pt_stage *const *)left;
    const struct pt_stage *b = *(const struct pt_stage *const *)right;
    const double cost_a = fmax(a->duration.mean, -1), cost_b = fmax(b->duration.mean, -1);
    return cost_a != cost_b ? (cost_a < cost_b) - (cost_a > cost_b) : (a > b) - (a < b);
}

const struct pt_stage **pt_stages_by_cost(const struct pt_summary *summary)
{
    const size_t count = summary->stages.count;
    const struct pt_stage **stages = calloc(count + 1, sizeof(const struct pt_stage *));
    if (!stages)
        return NULL;
    for (size_t i = 0; i < count; i++)
        stages[i] = &summary->stages.items[i];
    qsort(stages, count, sizeof(const struct pt_stage *), by_cost);
    return stages;
}
