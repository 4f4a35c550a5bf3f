/* Records as bytes: on the wire, and in a profile file. */
#include "base/file.h"
#include "store/store.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <unistd.h>

TEST(a_record_survives_arriving_byte_by_byte)
{
    struct pt_label labels[] = {{"Outer", 1}, {"Inner", 7}};
    struct pt_work work = {PT_WORK_RAYS, .labels = {labels, 2, 2}, .bytes = UINT64_MAX};
    pt_bytes bytes = {0};
    struct pt_reader reader = {0};
    struct pt_record got;
    struct pt_error err;
    REQUIRE(pt_pack_record(&bytes, PT_RECORD(WORK, .work = work)));
    for (size_t i = 0; i < bytes.count; i++) {
        REQUIRE(pt_reader_next_record(&reader, &got, &err) == PT_READ_MORE);
        REQUIRE(pt_reader_feed(&reader, &bytes.items[i], 1, &err));
    }
    REQUIRE(pt_reader_next_record(&reader, &got, &err) == PT_READ_MESSAGE);
    REQUIRE(got.type == PT_RECORD_WORK && got.as.work.kind == PT_WORK_RAYS);
    REQUIRE(got.as.work.bytes == UINT64_MAX && got.as.work.labels.count == 2);
    assert_string_equal(got.as.work.labels.items[1].name, "Inner");
    assert_string_equal(got.as.work.command, "");
    pt_record_free(&got);
    pt_reader_free(&reader);
    PT_VEC_FREE(&bytes);
}

static enum pt_read read_literal(const char *bytes, struct pt_record *out, struct pt_error *err)
{
    struct pt_reader reader = {0};
    REQUIRE(pt_reader_feed(&reader, bytes, strlen(bytes), err));
    enum pt_read result = pt_reader_next_record(&reader, out, err);
    pt_reader_free(&reader);
    return result;
}

TEST(what_a_later_version_adds_is_skipped_and_a_wrong_type_is_refused)
{
    struct pt_record got;
    struct pt_error err;
    REQUIRE(read_literal("\x93\x02\xa5pulse\x91\x82\xa3new\x91\x01\xa6"
                         "frames\x05",
                         &got, &err) == PT_READ_MESSAGE);
    REQUIRE(got.type == PT_RECORD_HEARTBEAT && got.as.heartbeat.frames == 5);
    REQUIRE(read_literal("\x93\x02\xa3new\x91\x01", &got, &err) == PT_READ_MESSAGE);
    REQUIRE(got.type == PT_RECORD_UNKNOWN);
    REQUIRE(read_literal("\x93\x02\xa5pulse\x91\x81\xa6"
                         "frames\xa1x",
                         &got, &err) == PT_READ_ERROR);
    REQUIRE_SAYS(err.message, "'frames' has the wrong type");
    REQUIRE(read_literal("hello", &got, &err) == PT_READ_ERROR);
}

static pt_bytes task_done(enum pt_task_id task)
{
    pt_bytes records = {0};
    REQUIRE(pt_pack_record(&records, PT_RECORD(TASK, .task = {task, PT_TASK_DONE, "", 1})));
    return records;
}

/* A chunk for each task; `ends` gets where each one ends. */
static pt_bytes make_file(size_t *ends)
{
    pt_bytes file = {0};
    struct pt_error err;
    REQUIRE(pt_store_pack_header(&file, &err));
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++) {
        pt_bytes records = task_done(task);
        REQUIRE(pt_store_pack_chunk(&records, &file, &err));
        ends[task] = file.count;
        PT_VEC_FREE(&records);
    }
    return file;
}

TEST(a_file_cut_anywhere_opens_up_to_its_last_whole_chunk)
{
    size_t ends[PT_TASK_COUNT];
    pt_bytes file = make_file(ends);
    struct pt_error err;
    for (size_t size = 0; size <= file.count; size++) {
        struct pt_profile *profile = pt_store_parse(file.items, size, &err);
        REQUIRE((profile != NULL) == (size >= ends[0]));
        for (size_t task = 0; profile && task < PT_TASK_COUNT; task++)
            REQUIRE((profile->tasks[task].status.state == PT_TASK_DONE) == (size >= ends[task]));
        REQUIRE(!profile || pt_profile_complete(profile) == (size == file.count));
        pt_profile_free(profile);
    }
    PT_VEC_FREE(&file);
}

TEST(any_flipped_bit_is_an_error)
{
    size_t ends[PT_TASK_COUNT];
    pt_bytes file = make_file(ends);
    struct pt_error err;
    for (size_t bit = 0; bit < 8 * file.count; bit++) {
        file.items[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_null(pt_store_parse(file.items, file.count, &err));
        file.items[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    PT_VEC_FREE(&file);
}

TEST(a_cut_file_can_be_finished_by_one_writer)
{
    char path[] = "store-test-XXXXXX";
    size_t ends[PT_TASK_COUNT];
    pt_bytes file = make_file(ends), records = task_done(PT_TASK_COUNTERS);
    struct pt_error err;
    close(mkstemp(path));
    REQUIRE(pt_file_write(path, file.items, file.count - 3, &err));
    REQUIRE(pt_store_create(path, false, &records, &err) < 0);
    REQUIRE(pt_store_reopen(path, &(struct pt_settings){.id = 1}, &err) < 0);
    REQUIRE_SAYS(err.message, "replaced by another profile");
    int fd = pt_store_reopen(path, &(struct pt_settings){0}, &err);
    int other = pt_store_reopen(path, &(struct pt_settings){0}, &err);
    REQUIRE(pt_store_lock(fd, path, false, &err) && pt_store_append(fd, &records, NULL, &err));
    REQUIRE(!pt_store_lock(other, path, false, &err));
    REQUIRE_SAYS(err.message, "another passtime");
    pt_store_unlock(fd);
    REQUIRE(pt_store_lock(other, path, false, &err));
    close(other);
    struct pt_profile *profile = pt_store_load(path, &err);
    unlink(path);
    REQUIRE(!pt_store_lock(fd, path, false, &err));
    REQUIRE_SAYS(err.message, "removed");
    REQUIRE(profile && pt_profile_complete(profile));
    pt_profile_free(profile);
    close(fd);
    PT_VEC_FREE(&file);
    PT_VEC_FREE(&records);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_survives_arriving_byte_by_byte),
        cmocka_unit_test(what_a_later_version_adds_is_skipped_and_a_wrong_type_is_refused),
        cmocka_unit_test(a_file_cut_anywhere_opens_up_to_its_last_whole_chunk),
        cmocka_unit_test(any_flipped_bit_is_an_error),
        cmocka_unit_test(a_cut_file_can_be_finished_by_one_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
