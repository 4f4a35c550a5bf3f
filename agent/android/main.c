/* passtime-adb: runs on the machine that a device is plugged into. For a phone it does the agent's
 * work itself, over ADB. For a Linux board it carries a shell. Its lines before either are those
 * that src/device/remote.c reads. */
#include "agent/android/adb/io.h"
#include "agent/android/board.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/common/serve.h"
#include "base/signals.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    OWN_FAILURE = 255, /* as from ssh: our words tell more than the code */
    WATCH_MS = 1000,
};

static const char *mark;

/* Puts the text on one line, and in one field. */
static void put_flat(const char *text, char end)
{
    for (; *text; text++)
        putchar((uint8_t)*text < ' ' ? ' ' : *text);
    putchar(end);
}

static void tell(const char *word, const char *text)
{
    printf("\n%s %s%s", mark, word, *text ? " " : "");
    put_flat(text, '\n');
    fflush(stdout);
}

static void say(const char *line)
{
    tell("say", line);
}

/* The host sends nothing at such times, so any input is its end. */
static bool wait_for_host(struct pollfd *sources, size_t count, int timeout_ms,
                          struct pt_error *err)
{
    struct pollfd all[] = {{STDIN_FILENO, POLLIN, 0},
                           {pt_signals_fd(), POLLIN, 0},
                           count ? *sources : (struct pollfd){.fd = -1}};
    poll(all, PT_COUNT(all), timeout_ms);
    if (count)
        *sources = all[2];
    return (!all[0].revents && !pt_signals_take()) || PT_FAIL(err, "interrupted");
}

/* Prints a line for each device, and an empty one; and again whenever that changes. */
static bool watch(struct pt_error *err)
{
    pt_adb_entries before = {0};
    for (bool first = true; first || pt_adb_sleep(WATCH_MS, err); first = false) {
        pt_adb_entries now = {0};
        pt_adb_list(&now, err); /* a server that is just ending lists none */
        bool same = now.count == before.count;
        for (size_t i = 0; same && before.items && i < now.count; i++)
            same = strcmp(now.items[i].serial, before.items[i].serial) == 0 &&
                   strcmp(now.items[i].state, before.items[i].state) == 0;
        PT_VEC_FREE(&before);
        before = now;
        if (same && !first)
            continue;
        PT_EACH (entry, &now) {
            put_flat(entry->serial, '\t');
            put_flat(entry->state, '\t');
            put_flat(entry->model, '\n');
        }
        putchar('\n');
        fflush(stdout);
    }
    PT_VEC_FREE(&before);
    return true;
}

static bool reach(char **argv, struct pt_adb_shell *shell, struct pt_error *err)
{
    bool recovered = false;
    pt_adb_patience.timeout_s = PT_MAX((uint32_t)strtoul(argv[1], NULL, 10), 1);
    pt_adb_patience.for_user_s = (uint32_t)strtoul(argv[2], NULL, 10);
    pt_adb_patience.say = say;
    if (!pt_adb_connect(&pt_phone.adb, argv[0], argv[3], err) || !pt_phone_identify(err))
        return false;
    /* An old adbd gives a raw terminal, which the agent would take for a user's. */
    const char *command = pt_phone.adb.shell_v2 ? "exec sh" : "cat | { sh; kill 0; }";
    if (!pt_phone.api)
        return pt_adb_shell_start(shell, &pt_phone.adb, command, err) ||
               PT_FAIL(err, "its adbd has no shell that passes binary data unchanged; a board "
                            "needs the adbd of Android 5 or later");
    /* What changes nothing can go on, and the rest will meet the same failure. */
    if (!pt_undo_recover(&recovered, err))
        say(err->message);
    else if (recovered)
        say("put back the settings that an interrupted passtime had left on the device");
    return true;
}

/* The arguments are MARK SERIAL TIMEOUT_S FOR_USER_S ADB. */
static bool serve_device(char **argv, struct pt_error *err)
{
    struct pt_adb_shell shell = {.fd = -1};
    mark = argv[0];
    bool ok = reach(argv + 1, &shell, err);
    tell(!ok ? "fail" : pt_phone.api ? "start" : "shell", ok ? "" : err->message);
    if (!ok)
        *err->message = '\0';
    ok =
        ok && (pt_phone.api ? pt_android_serve(err) : pt_board_forward(&shell, &pt_phone.adb, err));
    pt_close(&shell.fd);
    pt_adb_close(&pt_phone.adb);
    return ok;
}

int main(int argc, char **argv)
{
    const int status = pt_serve_arguments("passtime-adb", argc, argv);
    const bool watching = argc == 2 && strcmp(argv[1], "watch") == 0;
    struct pt_error err = {""};
    if (status >= 0)
        return status;
    if (!watching && !(argc == 7 && strcmp(argv[1], "connect") == 0)) {
        fputs("passtime-adb is started by passtime. To list phones, run `passtime devices`.\n",
              stderr);
        return 2;
    }
    pt_adb_patience.wait = wait_for_host;
    if (pt_signals_start(&err) && (watching ? watch(&err) : serve_device(argv + 2, &err)))
        return 0;
    if (*err.message)
        fprintf(stderr, "%s\n", err.message);
    return OWN_FAILURE;
}
