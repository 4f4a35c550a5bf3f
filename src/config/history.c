#include "config/history.h"

#include "base/xdg.h"
#include "config/device.h"
#include "store/state_file.h"
#include "wire/protocol.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    MOST_PROFILES = 100,
    MOST_COMMANDS = 10,
    MOST_DEVICES = 100,
};

// clang-format off
static PT_SCHEMA(pt_answer,
    PT_FIELD(pt_answer, name, STRING),
    PT_FIELD(pt_answer, value, STRING));

static PT_SCHEMA(pt_history,
    PT_FIELD(pt_history, profiles, STRING, .list = true),
    PT_FIELD(pt_history, devices, STRING, .list = true),
    PT_FIELD(pt_history, commands, STRUCT, .list = true, .schema = &pt_target_schema),
    PT_FIELD(pt_history, answers, STRUCT, .list = true, .schema = &pt_answer_schema));
// clang-format on

void pt_history_load(struct pt_history *history)
{
    pt_state_load(pt_xdg_path(PT_XDG_STATE, "history").text, &pt_history_schema, history);
}

void pt_history_free(struct pt_history *history)
{
    pt_schema_free(&pt_history_schema, history);
}

/* Each part that is not NULL goes into the history. */
struct news {
    char *profile, *device;
    const struct pt_target *command;
    const struct pt_answer *answers;
    size_t answer_count;
};

static bool same_command(const struct pt_target *a, const struct pt_target *b)
{
    bool same = a->sample == b->sample && a->argv.count == b->argv.count;
    for (size_t i = 0; same && i < a->argv.count; i++)
        same = strcmp(a->argv.items[i], b->argv.items[i]) == 0;
    return same;
}

static bool merge_names(char *newest, const pt_strings *old, size_t most, pt_strings *out)
{
    bool ok = !newest || PT_APPEND(out, newest);
    PT_EACH (name, old)
        if (out->count < most && !(newest && strcmp(*name, newest) == 0))
            ok = ok && PT_APPEND(out, *name);
    return ok;
}

/* The result borrows its strings, and owns only its arrays. */
static bool merge(const struct pt_history *old, const struct news *news, struct pt_history *out)
{
    bool ok = merge_names(news->profile, &old->profiles, MOST_PROFILES, &out->profiles) &&
              merge_names(news->device, &old->devices, MOST_DEVICES, &out->devices) &&
              (!news->command || PT_APPEND(&out->commands, *news->command));
    PT_EACH (command, &old->commands)
        if (out->commands.count < MOST_COMMANDS &&
            !(news->command && same_command(command, news->command)))
            ok = ok && PT_APPEND(&out->commands, *command);
    const struct pt_answer *answers = news->answers ? news->answers : old->answers.items;
    for (size_t i = 0; i < (news->answers ? news->answer_count : old->answers.count); i++)
        ok = ok && PT_APPEND(&out->answers, answers[i]);
    return ok;
}

static void update(const struct news *news)
{
    const struct pt_path folder = pt_xdg_path(PT_XDG_STATE, "");
    struct pt_error unused;
    int lock = pt_xdg_make(PT_XDG_STATE, &unused) ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return;
    flock(lock, LOCK_EX);
    struct pt_history old, merged = {0};
    pt_history_load(&old);
    if (merge(&old, news, &merged))
        pt_state_save(pt_xdg_path(PT_XDG_STATE, "history").text, &pt_history_schema, &merged);
    close(lock);
    PT_VEC_FREE(&merged.devices);
    PT_VEC_FREE(&merged.profiles);
    PT_VEC_FREE(&merged.commands);
    PT_VEC_FREE(&merged.answers);
    pt_history_free(&old);
}

void pt_history_add_profile(const char *path)
{
    struct pt_path whole;
    if (realpath(path, whole.text))
        update(&(struct news){.profile = whole.text});
}

void pt_history_add_device(const char *name)
{
    update(&(struct news){.device = (char *)name});
}

bool pt_history_knows_device(const char *name)
{
    struct pt_history history;
    bool known = false;
    for (size_t i = 0; pt_config_device_name(i); i++)
        known |= strcmp(pt_config_device_name(i), name) == 0;
    pt_history_load(&history);
    PT_EACH (device, &history.devices)
        known |= strcmp(*device, name) == 0;
    pt_history_free(&history);
    return known;
}

void pt_history_add_made(const char *path, const struct pt_profile *profile)
{
    struct pt_target command = profile->settings.target;
    struct pt_path whole, cwd;
    command.manual &= !command.live;
    /* So that ./game can be started again from any folder. */
    const char *app = !command.sample && command.argv.count ? command.argv.items[0] : "";
    if (strcmp(profile->settings.device, "local") == 0 &&
        (*command.cwd || (*app != '/' && strchr(app, '/'))) &&
        realpath(*command.cwd ? command.cwd : ".", cwd.text))
        command.cwd = cwd.text;
    update(&(struct news){
        .profile = realpath(path, whole.text),
        .command = *command.capture || !(command.sample || command.argv.count) ? NULL : &command});
}

void pt_history_set_answers(const struct pt_answer *answers, size_t count)
{
    update(&(struct news){.answers = answers, .answer_count = count});
}
