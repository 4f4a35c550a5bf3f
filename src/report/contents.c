#include "report/contents.h"

#include "model/private.h"
#include "model/text.h"
#include "report/cells.h"

#include <string.h>

struct list {
    FILE *out;
    bool ascii, failed;
    const char *heading; /* until its first item has been written */
};

static void add(struct list *list, const char *text)
{
    char *clean = strdup(text);
    list->failed |= !clean;
    if (clean)
        pt_text_clean_lines(clean);
    for (char *rest = NULL, *line = clean ? strtok_r(clean, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest), list->heading = "") {
        fprintf(list->out, "  %-16s ", list->heading);
        for (struct pt_character next; *line; line += next.bytes) {
            next = pt_cells_next(line, list->ascii);
            fwrite(next.code == '?' ? "?" : line, 1, next.code == '?' ? 1 : next.bytes, list->out);
        }
        fputc('\n', list->out);
    }
    free(clean);
}

static void add_row(struct list *list, const char *heading, const char *text)
{
    list->heading = heading;
    add(list, text);
}

static void add_rows(struct list *list, const char *heading, const pt_strings *texts)
{
    list->heading = heading;
    PT_EACH (text, texts)
        add(list, *text);
}

static void add_target(struct list *list, const struct pt_target *target)
{
    list->heading = target->sample ? "Arguments" : "Program";
    PT_EACH (word, &target->argv) {
        add(list, *word);
        if (word == target->argv.items && !target->sample)
            list->heading = "Arguments";
    }
    add_rows(list, "Variables", &target->env);
    add_row(list, "Folder", target->cwd);
    add_row(list, "--process", target->process);
    add_row(list, "--capture", target->capture);
    add_row(list, "ANGLE", target->angle);
}

static void add_device(struct list *list, const struct pt_profile *profile)
{
    add_row(list, "Device", profile->settings.device);
    add_row(list, "Machine", profile->machine.name);
    add(list, profile->machine.system);
    add_row(list, "Serial numbers", profile->machine.serial);
    add(list, profile->gpu.serial);
    add_row(list, "Capture's path", profile->capture.path);
}

/* Sorted, and each once. */
static void add_names(struct list *list, const char *heading, pt_strings *names)
{
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, pt_compare_strings);
    list->heading = heading;
    PT_EACH (name, names)
        if (name == names->items || strcmp(name[0], name[-1]) != 0)
            add(list, *name);
    PT_VEC_FREE(names);
}

static void add_processes(struct list *list, const struct pt_profile *profile)
{
    pt_strings names = {0};
    PT_EACH (launch, &profile->launches) {
        list->failed |= !PT_APPEND(&names, launch->process);
        PT_EACH (other, &launch->others)
            list->failed |= !PT_APPEND(&names, *other);
    }
    PT_EACH (replay, &profile->replays) {
        list->failed |= !PT_APPEND(&names, replay->outcome.other_program);
        PT_EACH (stamps, &replay->stamps)
            list->failed |= *stamps->other_program && !PT_APPEND(&names, stamps->other_program);
    }
    add_names(list, "Processes", &names);
}

static void add_labels(struct list *list, const struct pt_profile *profile)
{
    pt_strings names = {0};
    PT_EACH (work, &profile->works)
        PT_EACH (label, &work->labels)
            list->failed |= !PT_APPEND(&names, label->name);
    PT_EACH (pipeline, &profile->pipelines) {
        list->failed |= !PT_APPEND(&names, pipeline->name);
        PT_EACH (shader, &pipeline->shaders)
            list->failed |= !PT_APPEND(&names, shader->name);
    }
    PT_EACH (experiments, &profile->experiments)
        PT_EACH (suspect, &experiments->suspects)
            list->failed |= !PT_APPEND(&names, suspect->label);
    PT_EACH (clue, &profile->trace.slow_frames)
        PT_EACH (made, &clue->record.as.slow_frame.creations)
            PT_EACH (name, &made->names)
                list->failed |= !PT_APPEND(&names, *name);
    add_names(list, "Debug names", &names);
}

static void add_functions(struct list *list, const struct pt_trace *trace)
{
    pt_strings names = {0};
    PT_EACH (clue, &trace->stalls) {
        PT_EACH (thread, &clue->record.as.stall.threads) {
            PT_EACH (function, &thread->running.functions)
                list->failed |= !PT_APPEND(&names, *function);
            PT_EACH (function, &thread->asleep.functions)
                list->failed |= !PT_APPEND(&names, *function);
        }
    }
    add_names(list, "Functions", &names);
}

bool pt_report_contents(const struct pt_profile *profile, bool ascii, FILE *out)
{
    struct list list = {out, .ascii = ascii || !pt_cells_unicode()};
    struct pt_target public = {0};
    const struct pt_replay *screenshot = pt_profile_screenshot(profile);
    const bool whole = profile->has_private_part;
    list.failed = whole && !pt_public_target(&profile->settings.target, &public);
    fputs("\nBesides its figures, the file holds:\n", out);
    add_target(&list, whole ? &public : &profile->settings.target);
    pt_public_target_free(&public);
    add_row(&list, "Tag", profile->settings.tag);
    add_device(&list, profile);
    add_processes(&list, profile);
    add_labels(&list, profile);
    add_functions(&list, &profile->trace);
    if (screenshot)
        add_row(
            &list, "Picture",
            pt_line_of("the frame, %ux%u", screenshot->picture.width, screenshot->picture.height)
                .text);
    for (enum pt_task_id id = 0; id < PT_TASK_COUNT; id++) {
        const struct pt_task *task = &profile->tasks[id];
        const struct pt_line heading = pt_line_of("%s's log", pt_task_names[id]);
        add_rows(&list, heading.text, whole ? &(pt_strings){0} : &task->log);
        add(&list, whole ? pt_public_message(task->status.message).message : task->status.message);
    }
    return !list.failed;
}
