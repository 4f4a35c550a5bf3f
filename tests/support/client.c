#include "tests/support/client.h"

bool client_open(struct client *client, struct pt_error *err)
{
    *client = (struct client){.link = pt_link_open_local(err), .profile = pt_profile_new()};
    return client->link && (client->profile || PT_FAIL_MEMORY(err));
}

void client_close(struct client *client)
{
    pt_link_close(client->link, NULL);
    pt_reader_free(&client->reader);
    pt_profile_free(client->profile);
}

static bool next_message(struct client *client, struct pt_message *message, struct pt_error *err)
{
    enum pt_read result;
    while ((result = pt_reader_next(&client->reader, message, err)) == PT_READ_MORE) {
        uint8_t buffer[65536];
        struct pollfd source = pt_link_poll(client->link);
        poll(&source, 1, -1);
        ssize_t got = pt_link_exchange(client->link, buffer, sizeof buffer);
        if (got < 0)
            return PT_FAIL(err, "the agent has gone");
        if (!pt_reader_feed(&client->reader, buffer, (size_t)got, err))
            return false;
    }
    return result == PT_READ_MESSAGE;
}

static bool take_answer(struct client *client, const struct pt_message *message,
                        struct pt_error *err)
{
    struct pt_refusal refusal;
    if (message->error && pt_schema_unpack(&pt_refusal_schema, message->error, &refusal, err)) {
        client->was_cancelled = refusal.cancelled;
        pt_error_set(err, "%s", refusal.message);
        pt_schema_free(&pt_refusal_schema, &refusal);
    }
    return !message->error;
}

bool client_call(struct client *client, const char *method, const struct pt_schema *schema,
                 const void *argument, struct pt_error *err)
{
    if (!pt_pack_request(&client->link->outgoing, ++client->id, method, schema, argument))
        return PT_FAIL_MEMORY(err);
    for (struct pt_message message; next_message(client, &message, err);) {
        struct pt_record record;
        if (message.type == PT_RESPONSE)
            return take_answer(client, &message, err);
        if (!pt_record_unpack(&message, &record, err))
            break;
        client->progress_records += record.type == PT_RECORD_PROGRESS;
        if (record.type == PT_RECORD_PROGRESS && client->cancel_on_progress)
            pt_pack_notification(&client->link->outgoing, "cancel", &pt_cancel_schema,
                                 &(struct pt_cancel){client->id});
        if (!pt_profile_add(client->profile, &record, err))
            break;
    }
    return false;
}

const struct pt_replay *client_replay(struct client *client, struct pt_job job,
                                      struct pt_error *err)
{
    const struct pt_profile *profile = client->profile;
    job.describe = profile->replays.count == 0;
    struct pt_replay_request request = {profile->capture.path, profile->capture.frame,
                                        .watchdog_s = 600, .jobs = {&job, 1, 1}};
    return client_call(client, "replay", &pt_replay_request_schema, &request, err)
               ? PT_LAST(&profile->replays)
               : NULL;
}
