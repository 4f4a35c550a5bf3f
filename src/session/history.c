#include "session/history.h"

#include "base/xdg.h"
#include "wire/rpc.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    MOST_PROFILES = 100,
    MOST_COMMANDS = 10,
    MOST_BYTES = 4 << 20,
};

// clang-format off
static PT_SCHEMA(pt_answer,
    PT_FIELD(pt_answer, name, STRING),
    PT_FIELD(pt_answer, value, STRING));

static PT_SCHEMA(pt_history,
    PT_FIELD(pt_history, profiles, STRING, .list = true),
    PT_FIELD(pt_history, commands, STRUCT, .list = true, .schema = &pt_target_schema),
    PT_FIELD(pt_history, answers, STRUCT, .list = true, .schema = &pt_answer_schema));
// clang-format on

void pt_history_load(struct pt_history *history)
{
    struct pt_error unused;
    struct pt_reader reader = {0};
    struct pt_message message;
    pt_bytes data = {0};
    if (!pt_file_read(pt_xdg_path(PT_XDG_STATE, "history").text, MOST_BYTES, &data, &unused) ||
        !pt_reader_feed(&reader, data.items, data.count, &unused) ||
        pt_reader_next(&reader, &message, &unused) != PT_READ_MESSAGE ||
        !pt_schema_unpack(&pt_history_schema, message.body, history, &unused))
        *history = (struct pt_history){0};
    pt_reader_free(&reader);
    PT_VEC_FREE(&data);
}

void pt_history_free(struct pt_history *history)
{
    pt_schema_free(&pt_history_schema, history);
}

/* Each part that is not NULL goes into the history. */
struct news {
    char *profile;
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

/* The result borrows its strings, and owns only its arrays. */
static bool merge(const struct pt_history *old, const struct news *news, struct pt_history *out)
{
    bool ok = (!news->profile || PT_APPEND(&out->profiles, news->profile)) &&
              (!news->command || PT_APPEND(&out->commands, *news->command));
    PT_EACH (path, &old->profiles)
        if (out->profiles.count < MOST_PROFILES &&
            !(news->profile && strcmp(*path, news->profile) == 0))
            ok = ok && PT_APPEND(&out->profiles, *path);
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
    const struct pt_path folder = pt_xdg_path(PT_XDG_STATE, ""),
                         draft = pt_xdg_path(PT_XDG_STATE, "history.new");
    struct pt_error unused;
    int lock = pt_folder_make(folder.text, &unused) ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return;
    flock(lock, LOCK_EX);
    struct pt_history old, merged = {0};
    pt_bytes data = {0};
    pt_history_load(&old);
    if (!merge(&old, news, &merged) ||
        !pt_pack_notification(&data, "history", &pt_history_schema, &merged) ||
        !pt_file_write(draft.text, data.items, data.count, &unused) ||
        rename(draft.text, pt_xdg_path(PT_XDG_STATE, "history").text) != 0)
        unlink(draft.text);
    close(lock);
    PT_VEC_FREE(&data);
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

void pt_history_add_session(const struct pt_session *session)
{
    struct pt_target command = pt_session_profile(session)->settings.target;
    struct pt_path path, cwd;
    /* So that ./game can be started again from any folder. */
    const char *app = !command.sample && command.argv.count ? command.argv.items[0] : "";
    if ((*command.cwd || (*app != '/' && strchr(app, '/'))) &&
        realpath(*command.cwd ? command.cwd : ".", cwd.text))
        command.cwd = cwd.text;
    update(&(struct news){.profile = realpath(pt_session_path(session), path.text),
                          .command = *command.capture ? NULL : &command});
}

void pt_history_set_answers(const struct pt_answer *answers, size_t count)
{
    update(&(struct news){.answers = answers, .answer_count = count});
}
