/* The tasks Explain and Shaders, whose replays stay out of the profile. */
#include "session/parts.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool pt_session_explain(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                        struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    if (pass->kind != PT_WORK_RENDER || pass->draws == 0)
        return PT_FAIL(err, "experiments need a render pass with draws");
    if (!pt_session_can_queue(session, PT_TASK_EXPLAIN, err) ||
        !pt_journal_open(&session->journal, err))
        return false;
    pt_study_begin(&session->study, (uint32_t)(pass - profile->works.items), rounds);
    pt_session_queue(session, PT_TASK_EXPLAIN);
    return true;
}

bool pt_explain_ask(struct pt_session *session, struct pt_error *err)
{
    struct pt_study *study = &session->study;
    struct pt_replay_request request = pt_session_replay_request(session->journal.profile);
    bool ok = pt_study_plan(study, session->journal.profile, &request.jobs, err);
    if (ok && request.jobs.count)
        ok = pt_journal_add(&session->journal, PT_RECORD(LOG, .log.text = study->doing), err) &&
             pt_connection_ask(&session->connection, "replay", &pt_replay_request_schema, &request,
                               err);
    else if (ok)
        ok = pt_journal_add(&session->journal, PT_RECORD(EXPERIMENTS, .experiments = study->result),
                            err) &&
             pt_journal_save(&session->journal, err);
    pt_study_free_jobs(&request.jobs);
    return ok;
}

static bool want_shaders(pt_strings *ids, const struct pt_pipeline *pipeline)
{
    PT_EACH (shader, &pipeline->shaders) {
        bool known = false;
        PT_EACH (id, ids)
            known |= strcmp(*id, shader->id) == 0;
        if (!known && !pt_strings_add(ids, "%s", shader->id))
            return false;
    }
    return true;
}

static bool choose_shaders(pt_strings *ids, const struct pt_profile *profile,
                           const struct pt_work *stage, struct pt_error *err)
{
    pt_strings_free(ids);
    PT_EACH (pipeline, &profile->pipelines)
        if ((!stage || pt_work_uses(stage, pipeline)) && !want_shaders(ids, pipeline))
            return PT_FAIL_MEMORY(err);
    return ids->count ||
           PT_FAIL(err, "the profile lists no shaders for %s", stage ? "that stage" : "its frame");
}

bool pt_session_save_shaders(struct pt_session *session, const struct pt_work *stage,
                             const char *folder, bool replace, struct pt_error *err)
{
    struct pt_saving *saving = &session->saving;
    if (!pt_session_can_queue(session, PT_TASK_SHADERS, err) ||
        !choose_shaders(&saving->missing, session->journal.profile, stage, err))
        return false;
    if ((mkdir(folder, 0777) != 0 && errno != EEXIST) || !realpath(folder, saving->folder.text))
        return PT_FAIL_ERRNO(err, "cannot make the folder %s", folder);
    saving->replace = replace;
    pt_session_queue(session, PT_TASK_SHADERS);
    return true;
}

bool pt_shaders_ask(struct pt_session *session, unsigned step, struct pt_error *err)
{
    const pt_strings *missing = &session->saving.missing;
    struct pt_replay_request request = pt_session_replay_request(session->journal.profile);
    struct pt_job job = {.mode = PT_MODE_PLAIN, .shaders = *missing};
    request.jobs = (pt_jobs){&job, 1, 1};
    if (step == 0)
        return pt_connection_ask(&session->connection, "replay", &pt_replay_request_schema,
                                 &request, err);
    return missing->count == 0 ||
           PT_FAIL(err, "the capture has no shader %s; it is not the one that was profiled",
                   missing->items[0]);
}

static bool holds(const char *path, const pt_bytes *code)
{
    struct pt_error unused;
    struct stat status;
    pt_bytes file = {0};
    bool same = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                pt_file_read(path, code->count, &file, &unused) && file.count == code->count &&
                memcmp(file.items, code->items, code->count) == 0;
    PT_VEC_FREE(&file);
    return same;
}

/* A file that differs may be the user's edit of it. */
static bool write_shader(const struct pt_saving *saving, const char *path, const pt_bytes *code,
                         struct pt_error *err)
{
    struct pt_download file = {0};
    bool ok = holds(path, code) ||
              (pt_download_begin(&file, PT_EXPORT_GFXR, path, saving->replace, err) &&
               pt_download_write(&file, code, err) && pt_download_commit(&file, err));
    pt_download_drop(&file);
    return ok;
}

static bool take_code(struct pt_session *session, const struct pt_replacement *code)
{
    struct pt_saving *saving = &session->saving;
    PT_EACH (id, &saving->missing) {
        if (strcmp(*id, code->id) != 0)
            continue;
        const struct pt_shader *shader = pt_profile_shader(session->journal.profile, *id);
        struct pt_path name = pt_path_of("%s.%s.spv", shader->id, shader->stage);
        free(*id);
        *id = saving->missing.items[--saving->missing.count];
        if (strchr(name.text, '/')) /* a profile may be from anyone */
            return PT_FAIL(&session->fault, "the profile's list of shaders is damaged");
        return write_shader(saving, pt_path_of("%s/%s", saving->folder.text, name.text).text,
                            &code->code, &session->fault) &&
               pt_journal_add(&session->journal, PT_RECORD(LOG, .log.text = name.text),
                              &session->fault);
    }
    return true;
}

bool pt_on_request_take(struct pt_session *session, const struct pt_record *record)
{
    const struct pt_profile *profile = session->journal.profile;
    struct pt_record note = *record;
    if (record->type == PT_RECORD_PROGRESS && profile->current == PT_TASK_EXPLAIN &&
        !record->as.progress.announce)
        note.as.progress.text = session->study.doing;
    if (record->type == PT_RECORD_PROGRESS || record->type == PT_RECORD_LOG)
        return pt_journal_add(&session->journal, &note, &session->fault);
    if (profile->current == PT_TASK_EXPLAIN)
        return pt_study_take(&session->study, profile, record, &session->fault);
    return record->type != PT_RECORD_CODE || take_code(session, &record->as.code);
}
