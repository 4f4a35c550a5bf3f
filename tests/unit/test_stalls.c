/* What the agent finds of a stall. A child of this process is the app, with a ring but no Vulkan.
 */
#include "agent/live/shared_rings.h"
#include "agent/live/tracer.h"
#include "agent/live/unwinder.h"
#include "agent/stalls/stall_watch.h"
#include "base/clock.h"
#include "tests/support/unit.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#define HITCH __attribute__((noinline)) static void

enum {
    HITCH_MS = 300,
    READ_BYTES = 8 << 20,
};

static struct {
    struct pt_live_ring ring;
    atomic_uint harm; /* calls that a stop made fail, or end early */
    _Atomic uint64_t hitch_ns;
} * shared;

HITCH rest_in_loader(void)
{
    const uint64_t start_ns = pt_now_ns();
    shared->harm += usleep(HITCH_MS * 1000) != 0;
    shared->harm += pt_now_ns() - start_ns < HITCH_MS * PT_MS;
}

HITCH spin_in_physics(void)
{
    struct timespec start, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 < HITCH_MS);
}

HITCH poll_and_read(void)
{
    const int file = open("/dev/zero", O_RDONLY);
    char *memory =
        mmap(NULL, READ_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(memory, READ_BYTES, MADV_NOHUGEPAGE);
    shared->harm += epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, HITCH_MS) != 0;
    for (size_t at = 0; at < READ_BYTES; at += 1024)
        shared->harm += read(file, memory + at, 1024) != 1024;
}

static void present(void)
{
    struct pt_live_ring *ring = &shared->ring;
    const uint64_t now_ns = pt_now_ns();
    ring->frames[ring->frame_count] =
        (struct pt_ring_frame){.end_ns = now_ns, .parts_ns = {now_ns - ring->windows->since_ns}};
    ring->threads->seen_ns = ring->windows->since_ns = now_ns;
    ring->frame_count++;
}

static _Noreturn void be_app(void (*hitch)(void))
{
    shared->ring.threads->tid = (uint32_t)gettid();
    shared->ring.threads->presents = true;
    shared->ring.windows->since_ns = pt_now_ns();
    shared->ring.window_count = 1;
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 30) {
            shared->hitch_ns = shared->ring.windows->since_ns;
            hitch();
        }
        usleep(4000);
        present();
    }
    shared->ring.exited_ns = pt_now_ns();
    raise(SIGKILL);
    abort();
}

/* The last record of the hitch's stall. A busy machine may add others. */
static struct pt_record watch(void (*hitch)(void), bool with_stacks, bool is_debugged)
{
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t app = fork();
    if (app == 0)
        be_app(hitch);
    REQUIRE(!is_debugged || ptrace(PTRACE_SEIZE, app, NULL, NULL) == 0);
    struct pt_stall_watch *stalls = pt_shared_rings.stalls->open(
        &(struct pt_ring_link){.pid = app, .ring = &shared->ring}, with_stacks);
    while (!shared->ring.exited_ns)
        usleep(20000);
    pt_stall_watch_finish(stalls);
    waitpid(app, NULL, 0);
    struct pt_record found = {.type = PT_RECORD_UNKNOWN};
    for (struct pt_record record; pt_stall_watch_next(stalls, &record);) {
        const bool is_it = record.as.stall.start_ns == shared->hitch_ns;
        pt_record_free(is_it ? &found : &record);
        found = is_it ? record : found;
    }
    pt_stall_watch_close(stalls);
    REQUIRE(found.type == PT_RECORD_STALL && !found.as.stall.unfinished);
    REQUIRE(found.as.stall.end_ns == shared->ring.frames[30].end_ns);
    REQUIRE(found.as.stall.threads.count == 1 && found.as.stall.threads.items->presents);
    assert_int_equal(shared->harm, 0);
    munmap(shared, sizeof *shared);
    return found;
}

static void require_place(const struct pt_thread_place *place, const char *function)
{
    REQUIRE(place->functions.count >= 2 && place->is_named);
    assert_string_equal(place->functions.items[0], function);
    assert_string_equal(place->file, "test_stalls");
}

TEST(a_sleep_is_found_in_its_function_and_lasts_its_time)
{
    struct pt_record record = watch(rest_in_loader, true, false);
    const struct pt_stalled_thread *thread = record.as.stall.threads.items;
    assert_string_equal(record.as.stall.no_stacks_because, "");
    require_place(&thread->asleep, "rest_in_loader");
    REQUIRE_SAYS(thread->asleep.inside, "libc");
    REQUIRE(thread->asleep_ns > HITCH_MS * PT_MS * 3 / 4 && thread->running_ns < 30 * PT_MS);
    pt_record_free(&record);
}

TEST(a_busy_loop_is_found_in_its_function)
{
    struct pt_record record = watch(spin_in_physics, true, false);
    const struct pt_stalled_thread *thread = record.as.stall.threads.items;
    require_place(&thread->running, "spin_in_physics");
    REQUIRE_NEAR((double)thread->running_ns, HITCH_MS * PT_MS, 50 * PT_MS);
    assert_int_equal(thread->running_ns + thread->queued_ns + thread->asleep_ns,
                     record.as.stall.end_ns - record.as.stall.start_ns);
    pt_record_free(&record);
}

TEST(bytes_and_faults_are_counted_and_a_wait_that_a_stop_would_break_is_left_alone)
{
    struct pt_record record = watch(poll_and_read, true, false);
    const struct pt_stalled_thread *thread = record.as.stall.threads.items;
    assert_int_equal(thread->read_bytes, READ_BYTES);
    REQUIRE(thread->minor_faults >= READ_BYTES / (size_t)getpagesize());
    REQUIRE(thread->asleep.samples && !thread->asleep.functions.count);
    pt_record_free(&record);
}

TEST(without_stacks_there_are_times_and_a_reason)
{
    for (int is_debugged = 0; is_debugged < 2; is_debugged++) {
        struct pt_record record = watch(rest_in_loader, is_debugged, is_debugged);
        const struct pt_stalled_thread *thread = record.as.stall.threads.items;
        REQUIRE_SAYS(record.as.stall.no_stacks_because, is_debugged ? "debugger" : "--no-stacks");
        REQUIRE(!thread->asleep.functions.count && thread->asleep_ns > HITCH_MS * PT_MS / 2);
        pt_record_free(&record);
    }
}

TEST(time_round_a_stall_is_taken_off_at_the_usual_rate)
{
    const struct pt_stall stall = {.start_ns = 1000, .end_ns = 2000};
    assert_int_equal(pt_time_in_stall(&stall, 800, 2200, 450, 0.5), 250);
    assert_int_equal(pt_time_in_stall(&stall, 1500, 2000, 250, 0.5), 500);
    assert_int_equal(pt_time_in_stall(&stall, 800, 2200, 100, 0.5), 0);
    assert_int_equal(pt_time_in_stall(&stall, 800, 2200, 1400, 0), 1000);
}

TEST(the_place_is_the_deepest_function_of_the_app_that_most_samples_share)
{
    static struct pt_function top = {"main", "game", .is_named = true},
                              update = {"update", "game", .is_named = true},
                              a = {"a", "game", .is_named = true},
                              b = {"b", "game", .is_named = true},
                              copy = {"memcpy", "libc.so.6", .is_named = true},
                              loader = {"vkCreate", "libvulkan.so.1", .is_named = true},
                              compile = {"compile", "libcompiler.so", .is_named = true};
    struct pt_stack_sample taken[] = {
        {3, 4, .functions = {&copy, &a, &update, &top}},
        {3, 3, .functions = {&b, &update, &top}},
        {2, 1, .functions = {&top}},
        {0, 5, .functions = {&compile, NULL, &loader, &b, &top}},
    };
    const pt_stack_samples samples = PT_VEC_VIEW(taken, PT_COUNT(taken));
    struct pt_stalled_thread found = {0};
    REQUIRE(pt_place_find(&samples, &found.running));
    assert_string_equal(found.running.functions.items[0], "update");
    REQUIRE(found.running.functions.count == 2 && found.running.share == 0.75);
    taken[3].time_ns = 100;
    REQUIRE(pt_place_find(&samples, &found.asleep));
    assert_string_equal(found.asleep.functions.items[0], "b");
    assert_string_equal(found.asleep.inside, "libcompiler.so");
    struct pt_record record = {.type = PT_RECORD_STALL};
    REQUIRE(PT_APPEND(&record.as.stall.threads, found));
    pt_record_free(&record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleep_is_found_in_its_function_and_lasts_its_time),
        cmocka_unit_test(a_busy_loop_is_found_in_its_function),
        cmocka_unit_test(
            bytes_and_faults_are_counted_and_a_wait_that_a_stop_would_break_is_left_alone),
        cmocka_unit_test(without_stacks_there_are_times_and_a_reason),
        cmocka_unit_test(time_round_a_stall_is_taken_off_at_the_usual_rate),
        cmocka_unit_test(the_place_is_the_deepest_function_of_the_app_that_most_samples_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
