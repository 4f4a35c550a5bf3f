#include "agent/app/launcher.h"

#include "base/clock.h"

enum {
    LOADING_S = 10, /* for a process that may be the game to show that, by using Vulkan */
    LOOK_MS = 250,
};

static bool uses_vulkan(const struct pt_launcher *launcher, pid_t pid)
{
    PT_EACH (user, &launcher->vulkan_users)
        if (*user == pid)
            return true;
    return false;
}

static bool is_earlier(const struct pt_launcher *launcher, pid_t pid)
{
    PT_EACH (process, &launcher->earlier)
        if (process->pid == pid)
            return true;
    return false;
}

void pt_launcher_note_vulkan(struct pt_launcher *launcher, pid_t pid)
{
    if (!pid || uses_vulkan(launcher, pid) || !PT_APPEND(&launcher->vulkan_users, pid))
        return;
    PT_VEC_FREE(&launcher->earlier);
    launcher->earlier = pt_descendants_of(launcher->guard);
}

void pt_launcher_note_end(struct pt_launcher *launcher, pid_t pid, int status)
{
    if (pid != launcher->pid && !uses_vulkan(launcher, pid))
        return;
    launcher->ended |= pid == launcher->pid;
    if (launcher->ended && !launcher->status)
        launcher->status = status;
    launcher->vacant_ns = pt_now_ns();
    launcher->looked_ns = 0;
}

/* A daemon leaves the launcher's session, and a game's server is started before the game. */
static bool may_be_the_game(const struct pt_launcher *launcher, const struct pt_descendant *process)
{
    const bool in_session = process->session == launcher->pid;
    const bool loading = pt_now_ns() - launcher->vacant_ns < LOADING_S * PT_SECOND;
    if (!launcher->vulkan_users.count)
        return in_session || loading;
    return in_session && loading && !is_earlier(launcher, process->pid);
}

bool pt_launcher_goes_on(struct pt_launcher *launcher)
{
    if (!launcher->ended || launcher->status)
        return !launcher->ended;
    if (pt_now_ns() - launcher->looked_ns < LOOK_MS * PT_MS)
        return launcher->goes_on;
    launcher->looked_ns = pt_now_ns();
    launcher->goes_on = false;
    pt_descendants left = pt_descendants_of(launcher->guard);
    PT_EACH (process, &left) {
        if (uses_vulkan(launcher, process->pid))
            launcher->vacant_ns = launcher->looked_ns;
        launcher->goes_on |=
            uses_vulkan(launcher, process->pid) || may_be_the_game(launcher, process);
    }
    /* The guard has yet to tell how the last one ended. */
    launcher->goes_on |= !left.count;
    PT_VEC_FREE(&left);
    return launcher->goes_on;
}

void pt_launcher_free(struct pt_launcher *launcher)
{
    PT_VEC_FREE(&launcher->vulkan_users);
    PT_VEC_FREE(&launcher->earlier);
}
