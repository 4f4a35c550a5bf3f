#include "tasks/client.h"

#include "model/text.h"

void pt_client_let_go(struct pt_client *client)
{
    client->holder = NULL;
    client->capture_due = false;
}

static void forget_frame(struct pt_client *client)
{
    pt_client_let_go(client);
    *client->caveat.message = *client->gone.message = '\0';
}

bool pt_client_open(struct pt_client *client, const char *device, const char *gpu,
                    struct pt_error *err)
{
    if (client->runner.connection.link)
        return true;
    forget_frame(client);
    pt_checklist_free(&client->checklist);
    client->checklist = (struct pt_checklist){0};
    client->checked = false;
    return pt_runner_open(&client->runner, device, gpu, err);
}

void pt_client_free(struct pt_client *client)
{
    pt_runner_free(&client->runner);
    pt_checklist_free(&client->checklist);
    pt_record_free(PT_RECORD(HELD, .held = client->held));
    *client = (struct pt_client){0};
}

bool pt_client_ask_hold(struct pt_client *client, const struct pt_hold_request *request,
                        struct pt_error *err)
{
    forget_frame(client);
    client->capture_due = request->keeps_capture;
    return pt_runner_ask(&client->runner, "hold", &pt_hold_request_schema, request, err);
}

void pt_client_take_held(struct pt_client *client, const struct pt_session *holder,
                         struct pt_record *record)
{
    const struct pt_held before = client->held;
    pt_record_edit_text(record, pt_text_clean);
    client->held = record->as.held;
    record->as.held = before;
    client->holder = holder;
    client->holds++;
    client->capture_due &= client->held.source == PT_SOURCE_APP;
}

bool pt_client_holds(const struct pt_client *client, const struct pt_session *holder)
{
    return client->runner.connection.link && client->holder && client->holder == holder;
}

bool pt_client_owes_capture(const struct pt_client *client)
{
    return client->runner.connection.link && client->capture_due &&
           (client->holder || *client->gone.message);
}
