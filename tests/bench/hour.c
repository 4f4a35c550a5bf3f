/* An hour of made-up frames, with a hitch each second, through the journal, its file and the live
 * view, with the memory held along the way. Prints; judges nothing. */
#include "base/clock.h"
#include "config/load.h"
#include "tasks/internal.h"
#include "tui/live/live.h"

#include <locale.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PER_SECOND = 3000,
    IN_RECORD = 60,
    PARTS = 4,
};

/* With what the agent and the layer tell of it. */
static bool add_hitch(struct pt_journal *journal, uint64_t end_ns, uint64_t time_ns,
                      struct pt_error *err)
{
    static char *names[] = {"water", "foam", "spray"};
    struct pt_creations made = {.count = 3, .names = PT_VEC_VIEW(names, PT_COUNT(names))};
    struct pt_slow_pass passes[32] = {0};
    struct pt_stalled_thread thread = {.name = "main", .asleep.functions = made.names};
    return pt_journal_add(
               journal,
               PT_RECORD(STALL, .stall = {1, end_ns - time_ns, end_ns, .threads = {&thread, 1}}),
               err) &&
           pt_journal_add(journal,
                          PT_RECORD(SLOW_FRAME, .slow_frame = {1,
                                                               end_ns,
                                                               time_ns,
                                                               .creations = {&made, 1},
                                                               {passes, PT_COUNT(passes)}}),
                          err);
}

static bool add_second(struct pt_journal *journal, uint32_t second, struct pt_error *err)
{
    static uint64_t now_ns, seed;
    uint64_t ends_ns[IN_RECORD], parts_ns[IN_RECORD * PARTS];
    struct pt_bars bars = {1, .end_ns = {ends_ns, IN_RECORD}, {parts_ns, PT_COUNT(parts_ns)}};
    for (uint32_t frame = 0; frame < PER_SECOND; frame += IN_RECORD) {
        for (size_t i = 0; i < PT_COUNT(parts_ns); i++) {
            seed = seed * UINT64_C(6364136223846793005) + 1;
            parts_ns[i] = (seed >> 32) % (2 * PT_SECOND / PER_SECOND / PARTS);
            if (frame + IN_RECORD == PER_SECOND && i + 1 == PT_COUNT(parts_ns))
                parts_ns[i] += 20 * PT_MS;
            ends_ns[i / PARTS] = now_ns += parts_ns[i];
        }
        bars.first = second * PER_SECOND + frame + 1;
        if (!pt_journal_add(journal, PT_RECORD(BARS, .bars = bars), err))
            return false;
    }
    return add_hitch(journal, now_ns, parts_ns[PT_COUNT(parts_ns) - 1], err);
}

static double peak_mib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static bool record(struct pt_ui *ui, struct pt_session *session, FILE *out, struct pt_error *err)
{
    static char *parts[PARTS] = {"app", "upload", "submit", "wait"};
    struct pt_journal *journal = &session->journal;
    struct pt_store_sync sync = {0};
    struct pt_live_screen live;
    uint64_t drawing_ns = 0;
    journal->profile->trace.most_bars = PT_LIVE_BARS;
    bool ok = pt_journal_add(journal, PT_RECORD(SETTINGS, .settings.kind = PT_KIND_LIVE), err) &&
              pt_journal_add(journal, PT_RECORD(WINDOW, .window = {1, "", .parts = {parts, PARTS}}),
                             err) &&
              add_second(journal, 0, err);
    pt_live_init(&live, ui, session, NULL);
    live.paused = false;
    ui->screen = &live.view;
    for (uint32_t second = 1; ok && second < 3600; second++) {
        ok = add_second(journal, second, err) && pt_journal_save_with(journal, &sync, err);
        uint64_t start_ns = pt_now_ns();
        pt_ui_paint(ui);
        drawing_ns += pt_now_ns() - start_ns;
        live.graphs.items[0].zoomed = false;
        if (second == 5 * 60 || second == 30 * 60 || second == 3599)
            fprintf(out, "live: peak memory after %u minutes at %d frames a second: %.1f MiB\n",
                    (second + 1) / 60, PER_SECOND, peak_mib());
    }
    fprintf(out, "live: %.2f ms to draw with fresh figures\n", (double)drawing_ns / 3599 / PT_MS);
    ui->screen = NULL;
    pt_store_sync_await(&sync);
    pt_live_free(&live);
    return ok;
}

static bool reopen(const char *path, FILE *out, struct pt_error *err)
{
    struct stat status;
    const uint64_t start_ns = pt_now_ns();
    struct pt_profile *profile = pt_store_load(path, err);
    if (profile && stat(path, &status) == 0)
        fprintf(out, "live: its file of %.0f MiB opens with %zu frames in %.1f s and %.0f MiB\n",
                (double)status.st_size / 0x1p20, profile->trace.windows.items[0]->bars.count,
                (double)(pt_now_ns() - start_ns) / PT_SECOND, peak_mib());
    bool ok = profile;
    pt_profile_free(profile);
    return ok;
}

int main(void)
{
    static struct pt_session session;
    const char *path = "hour.passtime";
    struct pt_error err;
    struct pt_ui ui;
    int terminal, results = dup(STDOUT_FILENO);
    char bytes[4096];
    setlocale(LC_CTYPE, "C.UTF-8");
    setenv("TERM", "xterm-256color", 1);
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 120});
    if (child != 0) {
        while (child > 0 && read(terminal, bytes, sizeof bytes) > 0)
            continue;
        return child < 0;
    }
    FILE *out = fdopen(results, "w");
    if (!(pt_journal_new(&session.journal, path, false, &err) &&
          pt_config_load("/dev/null", &err) && pt_ui_start(&ui, false, &err) &&
          record(&ui, &session, out, &err) && reopen(path, out, &err)))
        fprintf(out, "live: %s\n", err.message);
    unlink(path);
    return fclose(out) != 0;
}
