#include "tasks/handover.h"

#include "base/signals.h"
#include "base/xdg.h"
#include "device/prompts.h"
#include "tasks/state.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static struct pt_path fifo_of(const struct pt_session *session)
{
    const uint64_t id = session->journal.profile->settings.id;
    return pt_xdg_path(PT_XDG_STATE, pt_path_of("held-%016" PRIx64, id).text);
}

void pt_handover_close(struct pt_session *session)
{
    if (session->handover >= 0)
        unlink(fifo_of(session).text);
    pt_close(&session->handover);
}

struct pollfd pt_session_poll_others(const struct pt_session *session)
{
    return (struct pollfd){pt_runner_busy(&session->client->runner) ? -1 : session->handover,
                           POLLIN, 0};
}

bool pt_handover_attend(struct pt_session *session, bool is_following)
{
    struct pollfd asked = pt_session_poll_others(session);
    if (!pt_client_owes_capture(session->client) || is_following)
        pt_handover_close(session);
    else if (session->handover < 0 && session->journal.exists &&
             mkfifo(fifo_of(session).text, 0600) == 0)
        session->handover = open(fifo_of(session).text, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    else
        return asked.fd >= 0 && poll(&asked, 1, 0) > 0;
    return false;
}

/* The FIFO has an error once the view has closed it. */
static void await_view(int fifo)
{
    struct pollfd sources[] = {{fifo, 0, 0}, {pt_signals_fd(), POLLIN, 0}};
    if (poll(sources, PT_COUNT(sources), 3000) == 0)
        pt_prompts_tell("waiting for the open view of this profile to write its capture; if that "
                        "is suspended, resume it");
    while (poll(sources, PT_COUNT(sources), -1) < 0 || (!sources[0].revents && !pt_signals_take()))
        continue;
}

void pt_handover_ask(struct pt_session *session)
{
    struct pt_profile *profile = session->journal.profile;
    if (session->made_here || !profile->has_private_part || *profile->capture.path)
        return;
    int fifo = open(fifo_of(session).text, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (fifo >= 0 && pt_write_all(fifo, "", 1))
        await_view(fifo);
    pt_close(&fifo);
    struct pt_profile *saved = pt_store_load(session->journal.path.text, &(struct pt_error){""});
    if (saved && saved->settings.id == profile->settings.id) {
        const struct pt_capture none = profile->capture;
        profile->capture = saved->capture;
        saved->capture = none;
        if (*profile->capture.path)
            pt_session_use_capture(session, &profile->capture);
    }
    pt_profile_free(saved);
}
