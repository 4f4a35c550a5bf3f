#include "store/inputs.h"

#include "base/process.h"
#include "base/xdg.h"

#include <string.h>
#include <sys/stat.h>

/* By its path, since the number of a file that is deleted meanwhile goes to another. */
struct input {
    char *path;
    const char *role;
};

static PT_VEC(struct input) inputs;
static bool lost_one; /* for lack of memory */

void pt_inputs_add(const char *path, const char *role)
{
    struct pt_path whole;
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !realpath(path, whole.text))
        return;
    PT_EACH (input, &inputs)
        if (strcmp(input->path, whole.text) == 0)
            return;
    const struct input input = {strdup(whole.text), role};
    if (input.path && PT_APPEND(&inputs, input))
        return;
    free(input.path);
    lost_one = true;
}

/* Where a program that starts in `folder` finds that path. */
static struct pt_path resolve(const char *path, const char *folder)
{
    if (pt_path_is_at_home(path))
        return pt_path_of("%s%s", pt_home_folder(), path + 1);
    return *path == '/' || !*folder ? pt_path_of("%s", path) : pt_path_of("%s/%s", folder, path);
}

static void add_program(const struct pt_target *target, const char *folder)
{
    const char *name = target->argv.items[0], *folders = NULL;
    PT_EACH (entry, &target->env)
        if (strncmp(*entry, "PATH=", 5) == 0)
            folders = *entry + 5;
    if (strchr(name, '/')) {
        pt_inputs_add(resolve(name, folder).text, "the app");
        return;
    }
    pt_inputs_add(pt_program_find(name, NULL).text, "the app");
    pt_inputs_add(pt_program_find(name, folders).text, "the app");
}

void pt_inputs_add_target(const struct pt_target *target)
{
    const struct pt_path folder = resolve(target->cwd ? target->cwd : "", "");
    if (target->capture && *target->capture) {
        pt_inputs_add(resolve(target->capture, "").text, "the capture");
        pt_inputs_add(pt_xdg_path(PT_XDG_CACHE, target->capture).text, "the capture");
    }
    if (target->argv.count && !target->sample)
        add_program(target, folder.text);
    for (size_t i = !target->sample; i < target->argv.count; i++) {
        const char *word = target->argv.items[i], *equals = strchr(word, '=');
        pt_inputs_add(resolve(word, folder.text).text, "a file that the app is given");
        if (equals)
            pt_inputs_add(resolve(equals + 1, folder.text).text, "a file that the app is given");
    }
}

bool pt_inputs_allow_output(const char *path, struct pt_error *err)
{
    struct stat output, status;
    if (stat(path, &output) != 0)
        return true;
    PT_EACH (input, &inputs)
        if (stat(input->path, &status) == 0 && status.st_dev == output.st_dev &&
            status.st_ino == output.st_ino)
            return PT_FAIL(err, "%s is %s, and an input is never replaced; choose another name",
                           path, input->role);
    return !lost_one || PT_FAIL_MEMORY(err);
}
