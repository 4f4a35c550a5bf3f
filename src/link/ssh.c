#include "link/ssh.h"

#include "base/clock.h"
#include "base/signals.h"
#include "link/payload.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    TYPING_S = 120, /* that sshd allows for a log-in */
};

/* The host's side of bootstrap.sh. */
struct login {
    const struct pt_ssh *ssh;
    struct pt_link *link;
    struct pt_payload payload;
    char mark[32];
    char line[1024];
    size_t length, files_sent;
    off_t errors_shown;
    bool started;
};

static struct pt_link *start_ssh(const struct pt_ssh *ssh, struct pt_error *err)
{
    /* Forwarded X11 would send the app's frames here, and the rest could keep our command from
     * running. */
    static const char *const ours[] = {"-T", "-x", "-oRemoteCommand=none",
                                       "-oClearAllForwardings=yes", "-oServerAliveCountMax=2"};
    pt_strings argv = {0};
    bool ok = pt_strings_add(&argv, "%s", ssh->program);
    PT_EACH (option, ssh->options)
        ok = ok && pt_strings_add(&argv, "%s", *option);
    for (size_t i = 0; i < PT_COUNT(ours); i++)
        ok = ok && pt_strings_add(&argv, "%s", ours[i]);
    ok = ok && pt_strings_add(&argv, "-oServerAliveInterval=%u", PT_MAX(ssh->timeout_s / 3, 1)) &&
         pt_strings_add(&argv, "-oConnectTimeout=%u", ssh->timeout_s) &&
         (ssh->say || pt_strings_add(&argv, "-oBatchMode=yes")) && pt_strings_add(&argv, "--") &&
         pt_strings_add(&argv, "%s", ssh->host) && pt_strings_add(&argv, "exec sh");
    struct pt_link *link = NULL;
    FILE *errors = ok ? tmpfile() : NULL;
    if (!errors) {
        pt_error_errno(err, "cannot make a temporary file");
    } else {
        fcntl(fileno(errors), F_SETFD, FD_CLOEXEC);
        fcntl(fileno(errors), F_SETFL, O_APPEND);
        link = pt_link_start((struct pt_spawn){.argv = argv.items,
                                               .death_signal = SIGTERM,
                                               .keeps_terminal = ssh->say},
                             errors, err);
        if (!link)
            pt_error_append(err, "; install OpenSSH's client, or name it under `tools` in the "
                                 "configuration");
    }
    pt_strings_free(&argv);
    return link;
}

static bool send_script(struct login *login)
{
    static const uint8_t script[] = {
#include "src/link/bootstrap.sh.inc"
    };
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return false;
    fprintf(out, "{\nmark=%s build=%s serves='%u %s' files='", login->mark, login->payload.build,
            login->ssh->protocol, PACKAGE_VERSION);
    for (size_t i = 0; i < PT_PAYLOAD_FILES; i++)
        fprintf(out, " %s:%zu", login->payload.files[i].name, login->payload.files[i].bytes.count);
    const char *agent = login->ssh->agent;
    bool at_home = strncmp(agent, "~/", 2) == 0;
    fputs(at_home ? "'\nagent=$HOME'" : "'\nagent='", out);
    for (agent += at_home; *agent; agent++)
        fprintf(out, "%s%c", *agent == '\'' ? "'\\'" : "", *agent);
    fprintf(out, "'\n%.*s}\n", (int)sizeof script, (const char *)script);
    bool ok = fclose(out) == 0 && pt_bytes_append(&login->link->outgoing, text, size);
    free(text);
    return ok;
}

static bool obey(struct login *login, const char *words, struct pt_error *err)
{
    if (strncmp(words, "fail ", 5) == 0)
        return PT_FAIL(err, "%s", words + 5);
    if (strncmp(words, "lacks ", 6) == 0) {
        if (!pt_payload_suits(&login->payload, words + 6, err))
            return false;
        if (login->ssh->say)
            login->ssh->say(pt_path_of("passtime: copying the agent to %s", login->ssh->host).text);
    }
    if (strcmp(words, "send") == 0 && login->files_sent < PT_PAYLOAD_FILES) {
        const pt_bytes *file = &login->payload.files[login->files_sent++].bytes;
        return pt_bytes_append(&login->link->outgoing, file->items, file->count) ||
               PT_FAIL_MEMORY(err);
    }
    login->started |= strcmp(words, "start") == 0;
    return true;
}

static bool take_output(struct login *login, const char *data, size_t size, struct pt_error *err)
{
    size_t marked = strlen(login->mark);
    for (size_t i = 0; i < size; i++) {
        if (data[i] != '\n') {
            if (login->length < sizeof login->line - 1)
                login->line[login->length++] = data[i];
            continue;
        }
        login->line[login->length] = '\0';
        bool ours = login->length > marked && strncmp(login->line, login->mark, marked) == 0;
        login->length = 0;
        if (ours && !obey(login, login->line + marked + 1, err))
            return false;
    }
    return true;
}

/* A banner, or a request to touch a key, belongs on the screen while ssh waits. */
static void show_errors(struct login *login)
{
    char text[1024];
    for (ssize_t got; login->ssh->say && (got = pread(fileno(login->link->errors), text,
                                                      sizeof text - 1, login->errors_shown)) > 0;) {
        const char *end = memchr(text, '\n', (size_t)got);
        if (!end && (size_t)got < sizeof text - 1)
            return;
        size_t length = end ? (size_t)(end - text) : (size_t)got;
        login->errors_shown += (off_t)length + (end != NULL);
        text[length] = '\0';
        login->ssh->say(text);
    }
}

/* Leaves *err empty if ssh ended, since closing the link then tells why. */
static bool converse(struct login *login, struct pt_error *err)
{
    const uint32_t patience_s = login->ssh->timeout_s + (login->ssh->say ? TYPING_S : 0);
    uint64_t progress_ns = pt_now_ns();
    while (!login->started) {
        struct pollfd sources[] = {pt_link_poll(login->link), {pt_signals_fd(), POLLIN, 0}};
        if (poll(sources, PT_COUNT(sources), 200) == 0)
            show_errors(login);
        int number = pt_signals_take();
        if (number && number != SIGINT)
            raise(number); /* Ctrl-C ends just the log-in; the others are for our caller too */
        if (number)
            return PT_FAIL(err, "interrupted");
        if (sources[0].revents & POLLOUT)
            progress_ns = pt_now_ns();
        if (pt_now_ns() - progress_ns > patience_s * PT_SECOND)
            return PT_FAIL(err,
                           "no shell answered in %u s; check that `ssh %s true` ends by itself",
                           patience_s, login->ssh->host);
        char data[4096];
        ssize_t got = pt_link_exchange(login->link, data, sizeof data);
        if (got < 0 || !take_output(login, data, (size_t)got, err))
            return false;
    }
    return true;
}

struct pt_link *pt_link_open_ssh(const struct pt_ssh *ssh, struct pt_error *err)
{
    struct login login = {.ssh = ssh};
    snprintf(login.mark, sizeof login.mark, "passtime-%" PRIx64, pt_now_ns());
    *err->message = '\0';
    if (pt_payload_load(&login.payload, err))
        login.link = start_ssh(ssh, err);
    bool ok = login.link && (send_script(&login) || PT_FAIL_MEMORY(err)) && converse(&login, err);
    pt_payload_free(&login.payload);
    /* What a login script said explains no later failure. */
    if (ok && (ftruncate(fileno(login.link->errors), 0) == 0 ||
               PT_FAIL_ERRNO(err, "cannot empty a temporary file")))
        return login.link;
    if (login.link && *err->message) {
        kill(login.link->pid, SIGTERM);
        pt_link_close(login.link, NULL);
    } else if (login.link) {
        pt_link_close(login.link, err);
    }
    return NULL;
}
