#include "device/remote.h"

#include "base/clock.h"
#include "base/quote.h"
#include "base/signals.h"
#include "device/carrier.h"
#include "device/payload.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum stage {
    STARTING_BRIDGE, /* a shell runs bootstrap.sh for passtime-adb */
    REACHING_DEVICE, /* passtime-adb then serves a phone itself, or gives us a board's shell */
    STARTING_AGENT,  /* a shell runs bootstrap.sh for passtime-agent */
    STARTED,
};

/* The host's side of bootstrap.sh. */
struct login {
    const struct pt_remote *remote;
    struct pt_link *link;
    enum stage stage;
    struct pt_payload payload;
    const struct pt_kit *kit; /* the one of the payload that is being sent */
    char mark[32];
    char line[1024];
    size_t length, files_sent;
    off_t errors_shown;
};

static bool put_script(const struct login *login, FILE *out)
{
    static const uint8_t script[] = {
#include "src/device/bootstrap.sh.inc"
    };
    const bool bridge = login->stage == STARTING_BRIDGE;
    const char *agent = bridge ? "" : login->remote->agent;
    const bool at_home = strncmp(agent, "~/", 2) == 0;
    pt_strings arguments = {0};
    bool ok = !bridge || pt_carrier_add_bridge_arguments(login->remote, login->mark, &arguments);
    fprintf(out, "{\nmark=%s build=%s program=%s serves='%u %s'", login->mark, login->payload.build,
            login->payload.program, login->remote->protocol, PACKAGE_VERSION);
    fprintf(out, " agent=%s%s", at_home ? "$HOME" : "", pt_quoted(agent + at_home).text);
    fputs("\nbecome() { exec \"$1\"", out);
    PT_EACH (argument, &arguments)
        fprintf(out, " %s", pt_quoted(*argument).text);
    fprintf(out, "; }\n%.*s}\n", (int)sizeof script, (const char *)script);
    pt_strings_free(&arguments);
    return ok;
}

static bool send_script(struct login *login, enum stage stage, struct pt_error *err)
{
    login->stage = stage;
    login->kit = NULL;
    pt_payload_free(&login->payload);
    if (!pt_payload_load(&login->payload, stage == STARTING_BRIDGE, err))
        return false;
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    bool ok = out && put_script(login, out);
    ok = out && fclose(out) == 0 && ok && pt_bytes_append(&login->link->outgoing, text, size);
    free(text);
    return ok || PT_FAIL_MEMORY(err);
}

static bool send_names(struct login *login, const char *system, struct pt_error *err)
{
    const struct pt_remote *remote = login->remote;
    if (!(login->kit = pt_payload_choose(&login->payload, system, err)))
        return false;
    if (remote->say && login->stage == STARTING_BRIDGE)
        remote->say(pt_path_of("passtime: copying " PT_BRIDGE " to %s", remote->host).text);
    else if (remote->say)
        remote->say(pt_path_of("passtime: copying the agent to %s",
                               remote->serial ? "the board" : remote->host)
                        .text);
    bool ok = true;
    login->files_sent = 0;
    PT_EACH (file, &login->kit->files) {
        struct pt_path entry = pt_path_of("%s:%zu ", file->name, file->bytes.count);
        ok = ok && pt_bytes_append(&login->link->outgoing, entry.text, strlen(entry.text));
    }
    return (ok && pt_bytes_append(&login->link->outgoing, "\n", 1)) || PT_FAIL_MEMORY(err);
}

static bool obey(struct login *login, const char *words, struct pt_error *err)
{
    if (strncmp(words, "fail ", 5) == 0)
        return PT_FAIL(err, "%s", words + 5);
    if (strncmp(words, "say ", 4) == 0 && login->remote->say)
        login->remote->say(pt_path_of("passtime: %s", words + 4).text);
    if (strncmp(words, "lacks ", 6) == 0 && login->stage != REACHING_DEVICE)
        return send_names(login, words + 6, err);
    if (strcmp(words, "send") == 0 && login->kit && login->files_sent < login->kit->files.count) {
        const pt_bytes *file = &login->kit->files.items[login->files_sent++].bytes;
        return pt_bytes_append(&login->link->outgoing, file->items, file->count) ||
               PT_FAIL_MEMORY(err);
    }
    if (strcmp(words, "shell") == 0 && login->stage == REACHING_DEVICE)
        return send_script(login, STARTING_AGENT, err);
    if (strcmp(words, "start") == 0)
        login->stage = login->stage == STARTING_BRIDGE ? REACHING_DEVICE : STARTED;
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

/* A banner, or why ssh asks again, belongs on the screen while ssh waits. */
static void show_errors(struct login *login)
{
    char text[1024];
    for (ssize_t got;
         login->remote->say && (got = pread(fileno(login->link->errors), text, sizeof text - 1,
                                            login->errors_shown)) > 0;) {
        const char *end = memchr(text, '\n', (size_t)got);
        if (!end && (size_t)got < sizeof text - 1)
            return;
        size_t length = end ? (size_t)(end - text) : (size_t)got;
        login->errors_shown += (off_t)length + (end != NULL);
        text[length] = '\0';
        login->remote->say(text);
    }
}

static bool explain_silence(const struct login *login, uint32_t patience_s, struct pt_error *err)
{
    pt_error_set(err, "no shell answered in %u s", patience_s);
    if (login->remote->host)
        pt_error_append(err, "; check that `ssh %s true` ends by itself", login->remote->host);
    return false;
}

/* Leaves *err empty if the carrier ended, since closing the link then tells why. */
static bool converse(struct login *login, struct pt_error *err)
{
    /* passtime-adb keeps its own time, and knows better what to say. */
    const uint32_t patience_s =
        (login->remote->timeout_s + (login->remote->say ? PT_TYPING_S : 0)) *
        (login->remote->serial ? 3 : 1);
    uint64_t progress_ns = pt_now_ns();
    while (login->stage != STARTED) {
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
            return explain_silence(login, patience_s, err);
        char data[4096];
        ssize_t got = pt_link_exchange(login->link, data, sizeof data);
        if (got < 0 || !take_output(login, data, (size_t)got, err))
            return false;
    }
    return true;
}

struct pt_link *pt_link_open_remote(const struct pt_remote *remote, struct pt_error *err)
{
    struct login login = {remote, .stage = REACHING_DEVICE};
    snprintf(login.mark, sizeof login.mark, "passtime-%" PRIx64, pt_now_ns());
    *err->message = '\0';
    login.link = pt_carrier_start(remote, login.mark, err);
    bool ok = login.link &&
              (!remote->host ||
               send_script(&login, remote->serial ? STARTING_BRIDGE : STARTING_AGENT, err)) &&
              converse(&login, err);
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
