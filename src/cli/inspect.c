#include "cli/inspect.h"

#include "base/text.h"
#include "device/runner.h"
#include "device/standard_input.h"
#include "model/text.h"
#include "report/json_values.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

struct findings {
    struct pt_operation operation;
    const struct pt_target *target;
    PT_VEC(struct pt_violation) kinds;
    uint64_t errors, warnings;
    uint32_t frames; /* that the app presented */
    bool started;    /* the app was */
};

static void show_progress(const struct pt_progress *progress)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-50.50s\r", "");
    if (progress->announce)
        pt_cli_say("%s", progress->text);
    else if (isatty(STDERR_FILENO) && progress->done)
        fprintf(stderr, "Validating: %.10s %u (Ctrl-C stops)", progress->text, progress->done);
}

static enum pt_taking inspect_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct findings *findings = (struct findings *)operation;
    pt_record_edit_text(record, pt_text_clean);
    if (record->type == PT_RECORD_VIOLATION) {
        const struct pt_violation *kind = &record->as.violation;
        *(kind->is_error ? &findings->errors : &findings->warnings) += kind->count;
        if (!PT_APPEND(&findings->kinds, *kind))
            return pt_taken_if(PT_FAIL_MEMORY(err));
        record->type = PT_RECORD_UNKNOWN;
    } else if (record->type == PT_RECORD_PROGRESS) {
        show_progress(&record->as.progress);
        findings->started |= !record->as.progress.announce;
        if (strcmp(record->as.progress.text, "frame") == 0)
            findings->frames = record->as.progress.done;
    }
    return PT_TAKEN;
}

static bool inspect_step(struct pt_operation *operation, struct pt_error *err)
{
    return operation->steps > 0 || pt_runner_ask(operation->runner, "inspect", &pt_target_schema,
                                                 ((struct findings *)operation)->target, err);
}

/* The first signal stops the app, which is a normal end. */
static bool follow(struct pt_runner *runner, struct findings *findings, struct pt_error *err)
{
    static const struct pt_operation_ops ops = {.step = inspect_step, .take = inspect_take};
    pt_runner_start(runner, &findings->operation, &ops);
    enum pt_waking waking = pt_runner_wait(runner, 0);
    if (waking == PT_WOKEN_BY_SIGNAL && findings->started) {
        pt_connection_notify(&runner->connection, "finish", NULL, NULL);
        waking = pt_runner_wait(runner, 0);
    }
    show_progress(&(struct pt_progress){0});
    if (waking != PT_WOKEN_IDLE)
        return PT_FAIL(err, "interrupted");
    return runner->result.ending == PT_ENDED_DONE || PT_FAIL(err, "%s", runner->result.why.message);
}

/* Errors, then the most frequent. */
static int compare(const void *left, const void *right)
{
    const struct pt_violation *a = left, *b = right;
    if (a->is_error != b->is_error)
        return a->is_error ? -1 : 1;
    return a->count != b->count ? pt_compare_u32(&b->count, &a->count) : strcmp(a->id, b->id);
}

static const char *severity(const struct pt_violation *kind)
{
    return kind->is_error ? "error" : "warning";
}

static bool print_json(const struct findings *findings, const char *failure)
{
    json_t *kinds = json_array();
    bool ok = true;
    PT_EACH (kind, &findings->kinds)
        ok &= json_array_append_new(
                  kinds, json_pack("{ss ss sI ss}", "id", kind->id, "severity", severity(kind),
                                   "count", (json_int_t)kind->count, "first", kind->first)) == 0;
    json_t *all = json_pack("{ss sb ss? so sI sI so}", "kind", "inspection", "complete", !failure,
                            "failure", failure, "frames", json_integer(findings->frames), "errors",
                            (json_int_t)findings->errors, "warnings",
                            (json_int_t)findings->warnings, "messages", kinds);
    struct pt_error unused;
    return pt_json_write(all, stdout, &unused) && ok;
}

/* Breaks only at spaces, so that a link or a character stays whole. */
static void print_indented(const char *text, int columns)
{
    for (int used = 0; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (used && used + 1 + length >= columns) {
            putchar('\n');
            used = 0;
        }
        used += printf("%s%.*s", used ? " " : "    ", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_text(const struct findings *findings, int columns)
{
    PT_EACH (kind, &findings->kinds) {
        printf("%s, %u time%s: %s\n", severity(kind), kind->count, pt_plural(kind->count),
               kind->id);
        print_indented(kind->first, columns);
        putchar('\n');
    }
    printf("%" PRIu64 " error%s and %" PRIu64 " warning%s in ", findings->errors,
           pt_plural(findings->errors), findings->warnings, pt_plural(findings->warnings));
    printf("%u frame%s.\n", findings->frames, pt_plural(findings->frames));
}

/* "0 errors" is never printed for a run that failed, which may have checked nothing. */
static bool print(struct findings *findings, const struct pt_error *failure,
                  const struct pt_report_options *options)
{
    if (findings->kinds.count)
        qsort(findings->kinds.items, findings->kinds.count, sizeof *findings->kinds.items, compare);
    else if (failure)
        return true;
    if (options->format == PT_FORMAT_JSON)
        return print_json(findings, failure ? failure->message : NULL) && fflush(stdout) == 0;
    print_text(findings, options->columns ? options->columns : 80);
    return fflush(stdout) == 0;
}

enum pt_exit pt_inspect(const char *device, const char *gpu, const struct pt_target *target,
                        const struct pt_output *output)
{
    struct pt_runner runner = {0};
    struct findings findings = {.target = target};
    struct pt_error err = {""};
    pt_stdin_give_to_app();
    bool ok = pt_runner_open(&runner, device, gpu, &err) && follow(&runner, &findings, &err);
    pt_runner_free(&runner);
    pt_text_clean_lines(err.message);
    if (!print(&findings, ok ? NULL : &err, &output->report))
        ok = PT_FAIL_ERRNO(&err, "cannot write the summary");
    PT_EACH (kind, &findings.kinds)
        pt_record_free(PT_RECORD(VIOLATION, .violation = *kind));
    PT_VEC_FREE(&findings.kinds);
    if (!ok)
        return pt_cli_fail(&err);
    return findings.errors ? PT_EXIT_FAILED : PT_EXIT_DONE;
}
