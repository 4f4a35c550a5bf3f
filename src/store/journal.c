#include "store/journal.h"

#include "store/origin.h"
#include "store/repack.h"
#include "wire/rpc.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static bool is_unnamed(const struct pt_journal *journal)
{
    return *pt_path_base(journal->path.text) == '\0';
}

bool pt_journal_new(struct pt_journal *journal, const char *path, bool replace,
                    struct pt_error *err)
{
    *journal = (struct pt_journal){.profile = pt_profile_new(),
                                   .path = pt_path_of("%s", path ? path : ""),
                                   .replace = replace,
                                   .fd = -1};
    if (!journal->profile)
        return PT_FAIL_MEMORY(err);
    journal->profile->has_private_part = true;
    if (!getcwd(journal->folder.text, sizeof journal->folder.text))
        *journal->folder.text = '\0';
    if (!path)
        return true;
    if (!is_unnamed(journal))
        return pt_store_can_create(path, replace, err);
    if (access(path, W_OK) == 0)
        return true;
    pt_error_errno(err, "cannot save a profile in %s", path);
    pt_error_append(err, "; choose another place with -o");
    return false;
}

void pt_journal_free(struct pt_journal *journal)
{
    pt_profile_free(journal->profile);
    pt_close(&journal->fd);
    PT_VEC_FREE(&journal->unsaved);
}

static bool is_saved(const struct pt_record *record)
{
    if (record->type == PT_RECORD_TASK)
        return record->as.task.task < PT_TASK_COUNT;
    return record->type == PT_RECORD_HELD ||
           (record->type <= PT_RECORD_OUTCOME && record->type != PT_RECORD_PROGRESS &&
            record->type != PT_RECORD_LOG);
}

bool pt_journal_take(struct pt_journal *journal, struct pt_record *record, struct pt_error *err)
{
    size_t before = journal->unsaved.count;
    bool saved = is_saved(record);
    journal->origin_is_stale |= record->type == PT_RECORD_SETTINGS || record->type == PT_RECORD_LOG;
    if (saved && !pt_pack_public(&journal->unsaved, record)) {
        pt_record_free(record);
        return PT_FAIL_MEMORY(err);
    }
    if (pt_profile_add(journal->profile, record, err))
        return true;
    /* A record that the model refuses would keep the file from opening. */
    journal->unsaved.count = before;
    return false;
}

bool pt_journal_add(struct pt_journal *journal, const struct pt_record *record,
                    struct pt_error *err)
{
    pt_bytes packed = {0};
    struct pt_reader reader = {0};
    struct pt_record copy;
    bool ok = (pt_pack_record(&packed, record) || PT_FAIL_MEMORY(err)) &&
              pt_reader_feed(&reader, packed.items, packed.count, err) &&
              pt_reader_next_record(&reader, &copy, err) == PT_READ_MESSAGE &&
              pt_journal_take(journal, &copy, err);
    pt_reader_free(&reader);
    PT_VEC_FREE(&packed);
    return ok;
}

static struct pt_path app_of(const struct pt_profile *profile)
{
    const struct pt_target *target = &profile->settings.target;
    if (target->sample)
        return pt_path_of("sample");
    if (!target->argv.count)
        return pt_path_of("%s",
                          *profile->machine.model ? profile->machine.model : profile->machine.name);
    return *target->process ? pt_path_of("%s", target->process)
                            : pt_app_short_name(*target->argv.items);
}

static struct pt_path choose_name(const char *folder, const struct pt_profile *profile)
{
    const struct pt_submits submits = pt_profile_submits(profile);
    const enum pt_profile_kind kind = profile->settings.kind;
    const struct pt_path of_target = app_of(profile);
    const char *name =
        kind == PT_KIND_FRAME && *profile->capture.app ? profile->capture.app : of_target.text;
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    char app[48] = "", when[32] = "";
    for (size_t i = 0; name[i] && i < sizeof app - 1; i++) {
        bool allowed = strchr(plain, name[i]) || (i > 0 && name[i] == '-');
        app[i] = (char)(allowed ? name[i] : '_');
    }
    struct tm now;
    strftime(when, sizeof when, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &now));
    struct pt_path which = kind != PT_KIND_FRAME ? pt_path_of("%s", pt_profile_kind_names[kind])
                           : submits.first ? pt_path_of("submits%u-%u", submits.first, submits.last)
                                           : pt_path_of("frame%u", pt_profile_frame(profile));
    struct pt_path stem =
        pt_path_of("%s%s-%s-%s", strcmp(folder, "./") ? folder : "", app, which.text, when);
    struct pt_path path = pt_path_of("%s.passtime", stem.text);
    for (unsigned copy = 2; access(path.text, F_OK) == 0; copy++)
        path = pt_path_of("%s-%u.passtime", stem.text, copy);
    return path;
}

static bool create(struct pt_journal *journal, struct pt_error *err)
{
    if (is_unnamed(journal))
        journal->path = choose_name(journal->path.text, journal->profile);
    journal->fd = pt_store_create(journal->path.text, journal->replace, &journal->unsaved, err);
    journal->exists = journal->fd >= 0;
    if (journal->exists)
        PT_VEC_FREE(&journal->unsaved);
    return journal->exists;
}

static bool open_file(struct pt_journal *journal, bool waits, struct pt_error *err)
{
    const char *path = journal->path.text;
    if (journal->locked)
        return true;
    if (journal->exists && journal->fd < 0)
        journal->fd = pt_store_reopen(path, &journal->profile->settings, err);
    journal->locked = journal->exists
                          ? journal->fd >= 0 && pt_store_lock(journal->fd, path, waits, err)
                          : create(journal, err);
    journal->profile->cut_off &= !journal->locked;
    return journal->locked;
}

bool pt_journal_open(struct pt_journal *journal, struct pt_error *err)
{
    return open_file(journal, false, err);
}

void pt_journal_yield(struct pt_journal *journal)
{
    if (journal->locked)
        pt_store_unlock(journal->fd);
    journal->locked = false;
}

bool pt_journal_save(struct pt_journal *journal, struct pt_error *err)
{
    return pt_journal_save_with(journal, NULL, err);
}

bool pt_journal_save_with(struct pt_journal *journal, struct pt_store_sync *sync,
                          struct pt_error *err)
{
    /* A recording's log is saved at its start and its end only. */
    if (journal->origin_is_stale && journal->profile->has_private_part &&
        (!sync || !journal->exists)) {
        pt_origin_save(journal->profile, journal->folder.text);
        journal->origin_is_stale = false;
    }
    if (journal->unsaved.count == 0)
        return true;
    if (!open_file(journal, true, err) ||
        (journal->unsaved.count && !pt_store_append(journal->fd, &journal->unsaved, sync, err))) {
        pt_error_prefix(err, "cannot save %s", journal->path.text);
        return false;
    }
    PT_VEC_FREE(&journal->unsaved);
    return true;
}
