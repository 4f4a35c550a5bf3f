/* A trend for scripts: JSON and CSV. docs/trend.md lists the fields. */
#include "report/formats.h"
#include "report/trend.h"
#include "report/wording.h"

static json_t *profile_of(const struct pt_trend_column *column)
{
    const struct pt_profile *profile = column->summary->profile;
    return json_pack("{ss so ss so so sI sb sb}", "file", pt_say_raw(column->file).text, "tag",
                     pt_json_text(profile->settings.tag), "app", pt_say_app(profile).text,
                     "created", pt_json_created(profile), "device", pt_json_device(profile),
                     "series", (json_int_t)column->series, "sound", column->summary->sound,
                     "trusted", !column->doubt);
}

static json_t *step_of(const struct pt_trend_step *step)
{
    return json_pack("{sI sI s{so so so}}", "from", (json_int_t)step->from, "to",
                     (json_int_t)step->to, "change", "mean", pt_json_number(step->ratio.value - 1),
                     "low", pt_json_number(step->ratio.low - 1), "high",
                     pt_json_number(step->ratio.high - 1));
}

static json_t *row_of(const struct pt_trend *trend, const struct pt_trend_row *row)
{
    json_t *values = json_array(), *trusted = json_array(), *steps = json_array();
    for (size_t i = 0; i < trend->columns.count; i++) {
        const struct pt_trend_cell *cell = &row->cells[i];
        values = pt_json_add(values,
                             isnan(cell->value.mean) ? json_null() : pt_json_estimate(cell->value));
        trusted = pt_json_add(trusted, json_boolean(cell->trusted));
    }
    PT_EACH (step, &row->steps)
        steps = pt_json_add(steps, step_of(step));
    json_t *first = row->steps.count ? json_integer((json_int_t)row->steps.items->to) : json_null();
    if (!row->counter)
        return json_pack("{ss so so so so}", "name", row->name, "durations", values, "trusted",
                         trusted, "first_step", first, "steps", steps);
    return json_pack("{ss ss ss sb so so so so}", "id", pt_say_raw(row->counter->id).text, "name",
                     row->name, "units", row->counter->units, "judged", pt_trend_judges(row),
                     "values", values, "trusted", trusted, "first_step", first, "steps", steps);
}

static json_t *rows_of(const struct pt_trend *trend, enum pt_trend_kind kind)
{
    json_t *rows = json_array();
    PT_EACH (row, &trend->rows)
        if (row->kind == kind)
            rows = pt_json_add(rows, row_of(trend, row));
    return rows;
}

bool pt_trend_write_json(const struct pt_trend *trend, FILE *out)
{
    pt_strings texts = {0};
    json_t *profiles = json_array();
    json_t *warnings = pt_trend_warnings(trend, &texts) ? json_array() : NULL;
    PT_EACH (text, &texts)
        warnings = pt_json_add(warnings, json_string(*text));
    pt_strings_free(&texts);
    PT_EACH (column, &trend->columns)
        profiles = pt_json_add(profiles, profile_of(column));
    struct pt_error unused;
    return pt_json_write(
        json_pack("{ss so so s{so so} so so}", "kind", "trend", "warnings", warnings, "profiles",
                  profiles, "frame", "total", row_of(trend, &trend->rows.items[0]), "active",
                  row_of(trend, &trend->rows.items[1]), "stages", rows_of(trend, PT_TREND_STAGE),
                  "counters", rows_of(trend, PT_TREND_COUNTER)),
        out, &unused);
}

void pt_trend_write_csv(const struct pt_trend *trend, FILE *out)
{
    static const char *const kinds[] = {"frame", "stage", "counter"};
    fputs("row,kind,name,units,profile,file,tag,series,mean,margin,trusted,step_from\r\n", out);
    PT_EACH (row, &trend->rows) {
        for (size_t i = 0; i < trend->columns.count; i++) {
            const struct pt_trend_column *column = &trend->columns.items[i];
            const struct pt_trend_step *step = pt_trend_step_at(row, i);
            fprintf(out, "%td,%s", row - trend->rows.items, kinds[row->kind]);
            pt_csv_text(out, row->name);
            pt_csv_text(out, row->counter ? row->counter->units : "ns");
            fprintf(out, ",%zu", i);
            pt_csv_text(out, pt_say_raw(column->file).text);
            pt_csv_text(out, column->summary->profile->settings.tag);
            fprintf(out, ",%zu", column->series);
            pt_csv_number(out, row->cells[i].value.mean);
            pt_csv_number(out, row->cells[i].value.margin);
            fputs(row->cells[i].trusted ? ",true" : ",false", out);
            pt_csv_number(out, step ? (double)step->from : NAN);
            fputs("\r\n", out);
        }
    }
}
