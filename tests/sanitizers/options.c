/* Linked into every program and library of a sanitized build. The options are built in, since an
 * agent that ssh starts has none of the test's environment. REPORTS is a folder, and RUNTIME the
 * sanitizer's library. */
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef REPORTS
#define REPORTS "."
#define RUNTIME ""
#endif

#define EXPORTED __attribute__((visibility("default")))
#define LOGGED "log_path=" REPORTS "/report:log_exe_name=1"

/* Apps, drivers and the replayer are not ours: their leaks and their crashes are no reports. */
#define IN_APPS                                                                                    \
    LOGGED ":detect_leaks=0:handle_segv=0:handle_sigbus=0:alloc_dealloc_mismatch=0"                \
           ":new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=4"              \
           ":quarantine_size_mb=16:allocator_may_return_null=1"

static int had_terminal;

/* Not the apps and stand-ins of the tests. */
static bool frees_all(void)
{
    static const char *const patterns[] = {"passtime", "passtime-a*", "test_*", "fuzz-replay"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], program_invocation_short_name, 0) == 0)
            return true;
    return false;
}

EXPORTED const char *__asan_default_options(void)
{
    return LOGGED ":handle_segv=0:verify_asan_link_order=0";
}

EXPORTED const char *__ubsan_default_options(void)
{
    return LOGGED ":print_stacktrace=1";
}

/* LeakSanitizer can spin at exit once a terminal has hung up. The fuzzers check views for leaks. */
EXPORTED int __lsan_is_turned_off(void)
{
    return had_terminal || !frees_all();
}

static void *bump(void *number)
{
    ++*(volatile int *)number;
    return NULL;
}

/* To show that a report from this file's program or library would be seen. */
static void do_wrong(const char *how)
{
    volatile int number = INT_MAX;
    pthread_t other;
    if (strcmp(how, "address") == 0) {
        char *volatile freed = malloc(1);
        free(freed);
        *(volatile char *)freed = 1; // NOLINT(clang-analyzer-unix.Malloc)
    } else if (strcmp(how, "undefined") == 0) {
        number++;
    } else if (pthread_create(&other, NULL, bump, (void *)&had_terminal) == 0) {
        usleep(100000);
        bump(&had_terminal);
        pthread_join(other, NULL);
    }
}

__attribute__((constructor)) static void start(void)
{
    const char *file = getenv("PASSTIME_WRONG_IN"), *how = getenv("PASSTIME_WRONG");
    Dl_info self;
    had_terminal = isatty(STDIN_FILENO);
    /* The layer is loaded too late for the runtime to take over malloc. */
    if (strcmp(program_invocation_short_name, "passtime-agent") == 0) {
        setenv("LD_PRELOAD", RUNTIME, 1);
        setenv("ASAN_OPTIONS", IN_APPS, 1);
    }
    if (file && how && dladdr(&had_terminal, &self) && strcmp(basename(self.dli_fname), file) == 0)
        do_wrong(how);
}
