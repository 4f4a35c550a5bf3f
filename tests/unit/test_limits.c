/* The limits on messages and profiles, and what the fuzzers found. tests/e2e/limits.sh has more. */
#include "base/file.h"
#include "report/json_values.h"
#include "report/pftrace.h"
#include "store/store.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static struct pt_error err;

/* Random bytes, with lengths that are mostly short. */
TEST(a_scan_ends_where_msgpack_does)
{
    uint64_t seed = 8;
    size_t whole = 0;
    for (int trial = 0; trial < 200000; trial++) {
        uint8_t bytes[48];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(random_below(&seed, 2) && i ? random_below(&seed, 2)
                                                             : 0x80 + random_below(&seed, 0x62));
        struct pt_scan scan = {0};
        enum pt_read result = PT_READ_MORE;
        size_t size = 0, end = 0;
        while (result == PT_READ_MORE && size < sizeof bytes)
            result = pt_scan_message(&scan, bytes, ++size, &err);
        msgpack_unpacked value = {0};
        msgpack_unpack_return theirs =
            result == PT_READ_ERROR
                ? MSGPACK_UNPACK_PARSE_ERROR
                : msgpack_unpack_next(&value, (char *)bytes, sizeof bytes, &end);
        msgpack_unpacked_destroy(&value);
        if (theirs == MSGPACK_UNPACK_PARSE_ERROR)
            continue;
        REQUIRE((theirs == MSGPACK_UNPACK_SUCCESS) == (result == PT_READ_MESSAGE));
        REQUIRE(result != PT_READ_MESSAGE || (end == size && scan.bytes == size));
        whole += result == PT_READ_MESSAGE;
    }
    REQUIRE(whole > 50000);
}

static bool add_blank(struct pt_profile *profile, enum pt_record_type type)
{
    struct pt_record record;
    REQUIRE(pt_record_blank(type, &record));
    return pt_profile_add(profile, &record, &err);
}

TEST(a_full_profile_can_still_say_why_it_ends)
{
    struct pt_profile *profile = pt_profile_new();
    REQUIRE(profile && !pt_limits_are_near(profile));
    profile->load.bytes = 999999900;
    REQUIRE(pt_limits_are_near(profile) && !add_blank(profile, PT_RECORD_SAMPLES));
    REQUIRE_SAYS(err.message, "limit of 1000000000 bytes");
    REQUIRE(add_blank(profile, PT_RECORD_LOG) && add_blank(profile, PT_RECORD_TASK));
    pt_profile_free(profile);
}

TEST(long_text_is_cut_and_stays_valid)
{
    struct pt_profile *profile = pt_profile_new();
    struct pt_record record = {.type = PT_RECORD_LOG};
    char text[9001];
    for (char *end = text; end < text + 9000;)
        end = stpcpy(end, "影");
    REQUIRE(profile && asprintf(&record.as.log.text, "%s", text) > 0);
    REQUIRE(pt_profile_add(profile, &record, &err));
    assert_string_equal(profile->tasks[PT_TASK_CAPTURE].log.items[0] + 4092, "影?");
    pt_profile_free(profile);
}

TEST(json_has_no_character_that_a_terminal_obeys)
{
    json_t *path = pt_json_text("/a\302\2336n\177\xff/影");
    assert_string_equal(json_string_value(path), "/a?6n?\?/影");
    json_decref(path);
}

TEST(a_time_past_a_traces_range_is_its_end)
{
    REQUIRE(pt_pftrace_time((double)UINT64_MAX) == UINT64_C(1) << 62 && pt_pftrace_time(-5) == 0);
    REQUIRE(pt_pftrace_time(NAN) == 0 && pt_pftrace_time(41.6) == 42);
}

TEST(a_replacement_that_cannot_be_written_leaves_the_old_file)
{
    char folder[] = "limits-test-XXXXXX", line[8];
    struct rlimit before;
    pt_bytes records = {0};
    REQUIRE(mkdtemp(folder) && getrlimit(RLIMIT_FSIZE, &before) == 0);
    const struct pt_path path = pt_path_of("%s/old.passtime", folder);
    REQUIRE(pt_file_write(path.text, "old", 3, &err) &&
            pt_pack_record(&records, PT_RECORD(LOG, .log.text = "new")));
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max});
    const int fd = pt_store_create(path.text, true, &records, &err);
    setrlimit(RLIMIT_FSIZE, &before);
    REQUIRE(fd < 0 && pt_file_first_line(path.text, line, sizeof line));
    assert_string_equal(line, "old");
    REQUIRE(unlink(path.text) == 0 && rmdir(folder) == 0);
    PT_VEC_FREE(&records);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scan_ends_where_msgpack_does),
        cmocka_unit_test(a_full_profile_can_still_say_why_it_ends),
        cmocka_unit_test(long_text_is_cut_and_stays_valid),
        cmocka_unit_test(json_has_no_character_that_a_terminal_obeys),
        cmocka_unit_test(a_time_past_a_traces_range_is_its_end),
        cmocka_unit_test(a_replacement_that_cannot_be_written_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
