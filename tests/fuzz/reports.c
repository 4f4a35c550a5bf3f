/* Checks on all that is made of a profile. */
#include "base/text.h"
#include "html/html.h"
#include "model/text.h"
#include "report/diff.h"
#include "report/draws.h"
#include "report/exports.h"
#include "report/flow.h"
#include "report/kinds.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

struct output {
    char *text;
    size_t size;
    FILE *file;
};

static FILE *begin(struct output *output)
{
    free(output->text);
    *output = (struct output){0};
    return output->file = open_memstream(&output->text, &output->size);
}

static void end_text(struct output *output)
{
    fclose(output->file);
    fuzz_check_text(output->text, output->size);
}

void fuzz_check_text(const char *text, size_t size)
{
    char *clean = strndup(text, size);
    HOLDS(clean && strlen(clean) == size);
    pt_text_clean_lines(clean);
    for (size_t i = 0; i < size; i++)
        HOLDS(clean[i] == text[i] || (text[i] == '\r' && text[i + 1] == '\n'));
    free(clean);
}

static void check_json(const struct output *output)
{
    json_t *value = json_loadb(output->text, output->size, 0, NULL);
    HOLDS(value);
    json_decref(value);
}

/* Each row has as many fields as the first, and none would run as a formula. */
static void check_csv(const char *text)
{
    size_t columns = 0, fields = 0;
    for (const char *at = text; *at; at++) {
        const bool quoted = *at == '"';
        const char *first = at + quoted + strspn(at + quoted, " ");
        char *end;
        strtod(at, &end);
        HOLDS(!strchr("=+-@", *first) || (!quoted && end > at && strchr(",\r", *end)));
        while (*at == '"') {
            HOLDS(at = strchr(at + 1, '"'));
            at++;
        }
        at += quoted ? 0 : strcspn(at, ",\r\"");
        fields++;
        if (*at == ',')
            continue;
        HOLDS(at[0] == '\r' && at[1] == '\n' && (!columns || fields == columns));
        columns = fields;
        fields = 0;
        at++;
    }
}

/* Each tag is one of ours, with whole quotes, and each timeline's data is JSON. */
static void end_page(struct output *output)
{
    static const char tags[] =
        " a article aside b body br circle dd details div dl dt figcaption figure footer h1 h2 h3 "
        "h4 head header html i img kbd main mark noscript p path "
        "section small span summary svg table tbody td th thead title tr ";
    static const char data[] = "<script type=\"application/json\">";
    end_text(output);
    char *at = strstr(output->text, "<title>");
    while ((at = strchr(at, '<')) && !pt_starts_with(at, "<script>")) {
        if (pt_starts_with(at, data)) {
            at += strlen(data);
            const size_t size = strcspn(at, "<");
            check_json(&(struct output){at, size, NULL});
            HOLDS(pt_starts_with(at + size, "</script>"));
            at += size + 1;
            continue;
        }
        at += 1 + (at[1] == '/');
        HOLDS(strstr(tags, pt_line_of(" %.*s ", (int)strcspn(at, " >"), at).text));
        for (; *(at += strcspn(at, "\">")) == '"'; at++) {
            HOLDS(at[-1] == '=');
            at += 1 + strcspn(at + 1, "\"<>");
            HOLDS(*at == '"');
        }
    }
    HOLDS(at && strcmp(strstr(at, "</script>"), "</script>\n</body>\n</html>\n") == 0);
}

static void write_line(void *file, const char *name, const char *text)
{
    fprintf(file, "%s %s\n", name, text);
}

static void list_draws(const struct pt_summary *summary, const struct pt_stage *stage,
                       struct output *output)
{
    for (enum pt_draw_grouping grouping = 0; grouping < PT_DRAW_GROUPINGS; grouping++) {
        struct pt_draw_table table = {grouping, PT_DRAW_TIME, .filter = ""};
        HOLDS(pt_draw_table_fill(&table, summary->profile, stage->work));
        pt_csv_draw_headings(begin(output));
        pt_csv_draws(summary, stage, &table, output->file);
        end_text(output);
        check_csv(output->text);
        fputs(pt_say_draw_notes(&table, "").text, begin(output));
        for (size_t i = 0; i < table.count; i++) {
            const struct pt_draw_row row = pt_draw_table_row(&table, i);
            fputs(pt_say_draw_row(&table, &row, 80, false).text, output->file);
        }
        end_text(output);
        json_t *draws = pt_json_draws(summary, stage, &table);
        HOLDS(draws);
        json_decref(draws);
        pt_draw_table_free(&table);
    }
}

static void compare_and_explain(const struct pt_profile *profile, struct output *output)
{
    const struct pt_report_options options = {0};
    struct pt_error err;
    struct pt_diff *diff = pt_diff_new(profile, profile, PT_DIFF_SHADER);
    HOLDS(diff);
    const struct pt_comparison comparison = {.diff = diff,
                                             .gate = &(struct pt_gate){.wants_samples = false}};
    const struct pt_line_sink sink = {write_line, .context = begin(output)};
    pt_diff_write_text(&comparison, &options, output->file);
    pt_diff_write_markdown(&comparison, &options, output->file);
    PT_EACH (stage, &diff->sides[PT_AFTER]->stages) {
        pt_say_flow(diff->sides[PT_AFTER], stage, &sink);
        pt_say_explanation(diff->sides[PT_AFTER], stage, &sink);
        pt_say_pipelines(profile, stage->work, &sink);
    }
    end_text(output);
    PT_EACH (stage, &diff->sides[PT_AFTER]->stages)
        if (pt_profile_draws(profile, stage->work))
            list_draws(diff->sides[PT_AFTER], stage, output);
    HOLDS(pt_diff_write_json(&comparison, begin(output), &err));
    end_text(output);
    HOLDS(pt_html_comparison(&comparison, begin(output), &err));
    end_page(output);
    struct pt_trend trend = {0};
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        HOLDS(PT_APPEND(&trend.columns,
                        (struct pt_trend_column){.summary = diff->sides[side], .file = "<x>"}));
    HOLDS(pt_trend_build(&trend, &err) && pt_html_trend(&trend, begin(output), &err));
    end_page(output);
    pt_trend_free(&trend);
    pt_diff_free(diff);
}

void fuzz_report(const struct pt_profile *profile)
{
    static const struct pt_report_options choices[] = {
        {PT_FORMAT_TEXT, .all = true},
        {PT_FORMAT_TEXT, .ascii = true, .columns = 30, .rows = 8},
        {.format = PT_FORMAT_JSON},
        {.format = PT_FORMAT_CSV},
    };
    struct output output = {0};
    struct pt_error err;
    for (size_t i = 0; i < PT_COUNT(choices); i++) {
        HOLDS(pt_report_profile(profile, &choices[i], begin(&output), &err));
        end_text(&output);
        if (choices[i].format == PT_FORMAT_JSON)
            check_json(&output);
        if (choices[i].format == PT_FORMAT_CSV)
            check_csv(output.text);
    }
    HOLDS(pt_html_profile(profile, begin(&output), &err));
    end_page(&output);
    pt_write_perfetto(profile, begin(&output), &err);
    pt_write_png(profile, output.file, &err);
    fclose(output.file);
    if (profile->settings.kind == PT_KIND_FRAME)
        compare_and_explain(profile, &output);
    free(output.text);
}
