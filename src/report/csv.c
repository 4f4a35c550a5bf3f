/* RFC 4180. An absent value is an empty field. */
#include "report/formats.h"
#include "report/wording.h"

#include <string.h>

/* A text field that is built piece by piece, and always quoted. */
struct field {
    FILE *out;
    bool begun;
};

static void field_add(struct field *field, const char *separator, const char *text)
{
    if (!*text)
        return;
    if (field->begun)
        fputs(separator, field->out);
    else /* Spreadsheets run a cell that starts with one of these, quoted or not. */
        fputs(strspn(text + strspn(text, " "), "=+-@") ? "\"'" : "\"", field->out);
    field->begun = true;
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', field->out);
        fputc(*text == '\n' ? ' ' : *text, field->out);
    }
}

static struct field field_start(FILE *out)
{
    fputc(',', out);
    return (struct field){out, false};
}

static void field_end(const struct field *field)
{
    if (field->begun)
        fputc('"', field->out);
}

void pt_csv_text(FILE *out, const char *text)
{
    struct field field = field_start(out);
    field_add(&field, "", text);
    field_end(&field);
}

void pt_csv_number(FILE *out, double value)
{
    fputc(',', out);
    if (isfinite(value))
        fprintf(out, value == round(value) ? "%.0f" : "%.10g", value);
}

static void put_estimate(FILE *out, struct pt_estimate estimate)
{
    pt_csv_number(out, estimate.mean);
    pt_csv_number(out, estimate.margin);
}

static void put_trust(FILE *out, const struct pt_summary *summary, bool drift)
{
    fprintf(out, ",%s,%s", drift ? "true" : "false", summary->sound ? "true" : "false");
}

static void write_header(const struct pt_summary *summary, FILE *out)
{
    fputs("id,name,labels,kind,queue,start_ns,duration_ns,duration_margin_ns,share,draws,drift,"
          "sound",
          out);
    PT_EACH (counter, &summary->counters) {
        struct pt_line id = pt_say_raw(counter->counter->id);
        pt_csv_text(out, id.text);
        pt_csv_text(out, pt_line_of("%s_margin", id.text).text);
    }
    fputs(",warnings,share_margin,source,process,window\r\n", out);
}

static void put_warnings(const struct pt_summary *summary, FILE *out)
{
    const struct pt_profile *profile = summary->profile;
    struct field field = field_start(out);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            field_add(&field, " | ", pt_say_task(profile, task, false).text);
    PT_EACH (warning, &summary->warnings)
        field_add(&field, " | ", *warning);
    PT_EACH (of, &summary->counters)
        if (of->partial)
            field_add(&field, " | ",
                      pt_line_of("%s is partial: %s.", of->counter->name, of->because).text);
    field_end(&field);
}

static void put_source(const struct pt_summary *summary, FILE *out)
{
    const struct pt_profile *profile = summary->profile;
    const struct pt_held *app = pt_profile_is_of_app(profile) ? profile->launches.items : NULL;
    fprintf(out, ",,%s", pt_source_names[summary->held ? summary->held->source : PT_SOURCE_REPLAY]);
    pt_csv_text(out, app ? app->process : "");
    pt_csv_number(out, app && app->window ? (double)app->window : NAN);
}

/* The frame's counters, source and warnings go with Total, so that each appears once. */
static void write_frame(const struct pt_summary *summary, bool total, FILE *out)
{
    pt_csv_text(out, total ? "Total" : "Active");
    fputs(",,frame,,", out);
    put_estimate(out, total ? summary->total : summary->active);
    fputs(",,", out);
    put_trust(out, summary, summary->drift);
    PT_EACH (counter, &summary->counters)
        put_estimate(out, total ? counter->value : PT_ABSENT);
    if (total) {
        put_warnings(summary, out);
        put_source(summary, out);
    }
    fputs(total ? "\r\n" : ",,,,,\r\n", out);
}

static void write_stage(const struct pt_summary *summary, const struct pt_stage *stage, FILE *out)
{
    fprintf(out, "%td", stage - summary->stages.items);
    pt_csv_text(out, stage->name);
    struct field labels = field_start(out);
    PT_EACH (label, &stage->work->labels)
        field_add(&labels, " > ", label->name);
    field_end(&labels);
    fprintf(out, ",%s,%u", pt_work_kind_names[stage->work->kind], stage->work->queue);
    pt_csv_number(out, stage->span.start_ns);
    put_estimate(out, stage->duration);
    pt_csv_number(out, stage->share);
    pt_csv_number(out, stage->work->draws);
    put_trust(out, summary, stage->drift);
    for (size_t i = 0; i < summary->counters.count; i++)
        put_estimate(out, stage->counters[i]);
    fputc(',', out);
    pt_csv_number(out, stage->share_margin);
    fputs(",,,\r\n", out);
}

bool pt_report_csv(const struct pt_summary *summary, FILE *out)
{
    write_header(summary, out);
    write_frame(summary, true, out);
    write_frame(summary, false, out);
    PT_EACH (stage, &summary->stages)
        write_stage(summary, stage, out);
    return true;
}
