/* Our folder holds `undo`, a script with the newest line first, and `owner`, which names a shell
 * that lives as long as its passtime's connection. */
#include "agent/android/undo.h"

#include "agent/android/adb/io.h"
#include "agent/android/phone.h"
#include "agent/common/channel.h"
#include "agent/common/setup.h"
#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#define RESTORE                                                                                    \
    "failed=; [ ! -e undo ] || . ./undo; [ -z \"$failed\" ] && "                                   \
    "for file in *; do [ \"$file\" = owner ] || rm -rf \"./$file\"; done"

enum {
    MOST_PROPERTY_BYTES = 91,
};

static struct pt_adb_shell keeper = {.fd = -1};
static pt_strings noted; /* the names of what was changed, whose first values are written down */
static pt_strings made;  /* the commands that gave the latest values, or "" */
static unsigned round_number;

static struct pt_path folder(void)
{
    return pt_quoted(pt_phone_path("").text);
}

static struct pt_path this_machine(void)
{
    struct utsname here;
    uname(&here);
    return pt_path_of("%s:", here.nodename);
}

/* Leaves *owner empty if the phone is ours now; or else "MACHINE:PID SHELL WHO". */
static bool try_to_claim(const char *dead, struct pt_path *owner, struct pt_error *err)
{
    const char *who = pt_agent_setup()->who;
    struct pt_path script = pt_path_of(
        "umask 077; mkdir -p %s && cd %s || exit; if [ -s owner ] && read host pid who <owner && "
        "[ \"$host\" != %s ] && grep -qs passtime-keeper /proc/$pid/cmdline; then "
        "echo \"$host $pid $who\"; else rm -f owner; set -C; echo %s $$ %s >owner && echo && "
        "read never; echo another; fi # passtime-keeper",
        folder().text, folder().text, pt_quoted(dead).text,
        pt_quoted(pt_path_of("%s%d", this_machine().text, getpid()).text).text,
        pt_quoted(*who ? who : "another passtime").text);
    pt_bytes answer = {0};
    bool ok = pt_adb_shell_start(&keeper, &pt_phone.adb, script.text, err);
    while (ok && !keeper.ended && !answer.count)
        ok = pt_adb_shell_read(&keeper, &answer, err);
    ok = ok && (answer.count || PT_FAIL(err, "cannot write in %s on the device: %s",
                                        pt_phone_path("").text, keeper.errors.message));
    if (ok) {
        *owner = pt_path_of("%.*s", (int)PT_MIN(answer.count, 400), (char *)answer.items);
        owner->text[strcspn(owner->text, "\r\n")] = '\0';
    }
    if (!ok || *owner->text)
        pt_close(&keeper.fd);
    PT_VEC_FREE(&answer);
    return ok;
}

/* A phone on a network may not notice for hours that its peer has gone, but we can. */
static bool claim(struct pt_path *owner, struct pt_error *err)
{
    const struct pt_path machine = this_machine();
    if (!try_to_claim("", owner, err))
        return false;
    const size_t length = strlen(machine.text);
    long pid = strncmp(owner->text, machine.text, length) == 0
                   ? strtol(owner->text + length, NULL, 10)
                   : 0;
    if (pid <= 0 || (pid != getpid() && (kill((pid_t)pid, 0) == 0 || errno != ESRCH)))
        return true;
    return try_to_claim(pt_path_of("%s%ld", machine.text, pid).text, owner, err);
}

static bool restore(bool leaving, struct pt_error *err)
{
    if (pt_phone_do(err, "cd %s && { " RESTORE "%s; }", folder().text,
                    leaving ? " && { rm owner; cd /; rmdir \"$OLDPWD\"; true; }" : ""))
        return true;
    pt_error_prefix(err, "cannot put back the device's settings, which stay listed in %s",
                    pt_phone_path("undo").text);
    return false;
}

bool pt_undo_begin(struct pt_error *err)
{
    struct pt_path owner, told = {""};
    if (keeper.fd >= 0)
        return true;
    for (;;) {
        if (!claim(&owner, err))
            return false;
        if (!*owner.text)
            return restore(false, err);
        const char *who = strrchr(owner.text, ' ');
        if (strcmp(owner.text, told.text) != 0)
            pt_channel_announce(
                pt_path_of("waiting for the device: %s has it", who ? who + 1 : owner.text).text);
        told = owner;
        if (!pt_adb_sleep(1000, err))
            return false;
    }
}

/* The file is replaced whole, so that no half of a line is ever run. */
static bool write_down(const char *line, struct pt_error *err)
{
    return pt_undo_begin(err) &&
           pt_phone_do(err,
                       "cd %s && touch undo && { printf '%%s\\n' %s && cat undo; } >undo.new && "
                       "{ fsync undo.new 2>/dev/null; mv undo.new undo; }",
                       folder().text, pt_quoted(line).text);
}

static bool is_noted(const char *name)
{
    PT_EACH (other, &noted)
        if (strcmp(*other, name) == 0)
            return true;
    return false;
}

static bool note_once(const char *name, const char *line, struct pt_error *err)
{
    return is_noted(name) ||
           (write_down(line, err) && (pt_strings_add(&noted, "%s", name) || PT_FAIL_MEMORY(err)));
}

static struct pt_path line_of(const char *command)
{
    return pt_path_of("{ %s; } >/dev/null 2>&1", command);
}

bool pt_undo_has_note(const char *command)
{
    return is_noted(line_of(command).text);
}

bool pt_undo_note(struct pt_error *err, const char *format, ...)
{
    char *command;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&command, format, args);
    va_end(args);
    if (length < 0)
        return PT_FAIL_MEMORY(err);
    struct pt_path line = line_of(command);
    free(command);
    return *line.text ? note_once(line.text, line.text, err)
                      : PT_FAIL(err, "a command for the device is too long");
}

struct store {
    const char *get, *put;
    const char *unset, *remove; /* what `get` prints for none, and how to get back there */
};

/* Each replay asks for the same settings again. */
static bool put(const char *start, const char *value, struct pt_error *err)
{
    PT_EACH (command, &made) {
        if (!pt_starts_with(*command, start))
            continue;
        if (strcmp(*command + strlen(start), value) == 0)
            return true;
        **command = '\0';
    }
    return pt_phone_do(err, "%s%s", start, value) &&
           (pt_strings_add(&made, "%s%s", start, value) || PT_FAIL_MEMORY(err));
}

static bool change(const struct store *store, const char *name, const char *value,
                   struct pt_error *err)
{
    const struct pt_path key = pt_quoted(name);
    struct pt_path old;
    if (!is_noted(name)) {
        if (!pt_undo_begin(err) || !pt_phone_text(&old, err, "%s %s", store->get, key.text))
            return false;
        if (strcmp(old.text, value) == 0)
            return true;
        const struct pt_path was = pt_quoted(old.text);
        const bool unset = store->unset && strcmp(old.text, store->unset) == 0;
        /* A change that the phone refused needs no undoing, which it would refuse too. */
        struct pt_path line = pt_path_of(
            "[ \"$(%s %s)\" = %s ] || %s %s %s >/dev/null || failed=1", store->get, key.text,
            was.text, unset ? store->remove : store->put, key.text, unset ? "" : was.text);
        if (!(*line.text || PT_FAIL(err, "the value of %s is too long to put back", name)) ||
            !note_once(name, line.text, err))
            return false;
    }
    return put(pt_path_of("%s %s ", store->put, key.text).text, pt_quoted(value).text, err);
}

bool pt_undo_set_setting(const char *name, const char *value, struct pt_error *err)
{
    static const struct store settings = {"settings get global", "settings put global", "null",
                                          "settings delete global"};
    if (change(&settings, name, value, err))
        return true;
    if (strstr(err->message, "WRITE_SECURE_SETTINGS"))
        pt_error_set(err,
                     "the device lets ADB change no setting. In its Developer options, turn on "
                     "\"USB debugging (Security settings)\" or \"Disable permission "
                     "monitoring\"");
    return false;
}

bool pt_undo_set_property(const char *name, const char *value, struct pt_error *err)
{
    static const struct store properties = {"getprop", .put = "setprop"};
    return (strlen(value) <= MOST_PROPERTY_BYTES ||
            PT_FAIL(err, "Android's property %s holds up to %d bytes, and '%s' has more", name,
                    MOST_PROPERTY_BYTES, value)) &&
           change(&properties, name, value, err);
}

bool pt_undo_all(struct pt_error *err)
{
    if (keeper.fd < 0)
        return true;
    bool ok = restore(true, err);
    pt_close(&keeper.fd);
    pt_strings_free(&noted);
    pt_strings_free(&made);
    round_number++;
    return ok;
}

unsigned pt_undo_round(void)
{
    return round_number;
}

bool pt_undo_recover(bool *found, struct pt_error *err)
{
    struct pt_path left, owner;
    *found = false;
    if (!pt_phone_text(&left, err, "[ ! -d %s ] || echo left", folder().text) ||
        (*left.text && !claim(&owner, err)))
        return false;
    *found = keeper.fd >= 0;
    return pt_undo_all(err);
}
