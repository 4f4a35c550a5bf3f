/* The texts here are made up, after Android's and adb's formats. */
#include "agent/android/adb/packet.h"
#include "agent/android/apps.h"
#include "base/endian.h"
#include "tests/support/unit.h"

TEST(a_header_is_checked)
{
    uint8_t bytes[PT_ADB_HEADER_BYTES];
    struct pt_adb_header header;
    struct pt_error err;
    pt_adb_header_pack((struct pt_adb_header){PT_ADB_WRTE, 1, 2, 2}, (uint8_t[]){200, 100}, bytes);
    assert_memory_equal(bytes, "WRTE\1\0\0\0\2\0\0\0\2\0\0\0\x2c\1\0\0\xa8\xad\xab\xba", 24);
    REQUIRE(pt_adb_header_parse(bytes, &header, &err) && header.arg1 == 2 && header.length == 2);
    pt_put_u32(bytes + 12, PT_ADB_MAX_PAYLOAD + 1);
    assert_false(pt_adb_header_parse(bytes, &header, &err));
    REQUIRE_SAYS(err.message, "limit");
    assert_false(pt_adb_header_parse((const uint8_t *)"SSH-2.0-OpenSSH_9.2p1 De", &header, &err));
    REQUIRE_SAYS(err.message, "not ADB");
}

TEST(a_feature_is_a_whole_word)
{
    assert_true(pt_adb_has_feature("device::ro.product.name=x;features=cmd,shell_v2", "shell_v2"));
    assert_true(pt_adb_has_feature("shell_v2,cmd", "shell_v2"));
    assert_false(pt_adb_has_feature("device::features=shell_v22;a=b,shell_v2", "shell_v2"));
    assert_false(pt_adb_has_feature("", "shell_v2"));
}

TEST(a_shell_stream_reads_the_same_in_any_pieces)
{
    static const uint8_t stream[] = "\1\3\0\0\0abc\2\0\0\0\0\2\2\0\0\0no\1\1\0\0\0d\3\1\0\0\0\7";
    uint64_t seed = 7;
    for (uint32_t round = 0; round < 200; round++) {
        struct pt_adb_splitter splitter = {0};
        char channels[4][8] = {""};
        for (size_t at = 0, size; at < sizeof stream - 1; at += size) {
            size = 1 + random_below(&seed, (uint32_t)(sizeof stream - 1 - at));
            struct pt_adb_piece rest = {.data = stream + at, .size = size}, piece;
            while (pt_adb_split(&splitter, &rest, &piece))
                strncat(channels[piece.channel], (const char *)piece.data, piece.size);
        }
        assert_string_equal(channels[PT_ADB_STDOUT], "abcd");
        assert_string_equal(channels[PT_ADB_STDERR], "no");
        assert_string_equal(channels[PT_ADB_EXIT], "\7");
    }
}

TEST(a_servers_list_gives_each_state)
{
    pt_adb_entries all = {0};
    REQUIRE(pt_adb_entries_parse(
        "1A2B                   device usb:1-1 product:b model:Pixel_6a device:b transport_id:1\n"
        "10.0.0.2:5555          offline transport_id:2\r\n\n"
        "(no serial number)     no permissions (user in plugdev group); see [x] usb:1-2\n"
        "adb-X (2)._adb-tls-connect._tcp unauthorized",
        &all));
    REQUIRE(all.count == 4);
    assert_string_equal(all.items[0].model, "Pixel_6a");
    assert_string_equal(all.items[1].state, "offline");
    assert_string_equal(all.items[2].serial, "(no serial number)");
    assert_string_equal(all.items[2].state, "no permissions");
    assert_string_equal(all.items[3].serial, "adb-X (2)._adb-tls-connect._tcp");
    PT_VEC_FREE(&all);
}

static const char dump[] = "Activity Resolver Table:\r\n"
                           "  Schemes:\n      http:\n        1 com.a/.Web filter 1\n"
                           "  Non-Data Actions:\n"
                           "      android.intent.action.MAIN:\n"
                           "        2 com.a/.Hidden filter 2\n"
                           "        3 com.a/.Main filter 3\n"
                           "          Category: \"android.intent.category.LAUNCHER\"\n"
                           "        4 com.z.game/.Tool filter 4\n"
                           "        5 com.z.game/com.engine.Player filter 5\n"
                           "          Category: \"android.intent.category.LEANBACK_LAUNCHER\"\n"
                           "      android.intent.action.SEND:\n        6 com.a/.Share filter 6\n\n"
                           "Receiver Resolver Table:\n  Non-Data Actions:\n"
                           "      android.intent.action.MAIN:\n        7 com.z.game/.Ear filter 7\n"
                           "Packages:\n"
                           "  Package [com.z.game] (1):\n    flags=[ DEBUGGABLE HAS_CODE ]\n"
                           "  Package [com.a] (2):\n    pkgFlags=[ SYSTEM ]\n"
                           "Hidden system packages:\n"
                           "  Package [com.a] (3):\n    flags=[ SYSTEM DEBUGGABLE ]\n";

TEST(apps_are_listed_with_the_debuggable_first)
{
    pt_activities all = {0};
    bool debuggable;
    REQUIRE(pt_apps_parse(dump, &all) && all.count == 3);
    assert_string_equal(all.items[0].name, "com.z.game/com.engine.Player");
    assert_string_equal(all.items[1].name, "com.z.game/.Tool");
    assert_string_equal(all.items[2].name, "com.a/.Main");
    assert_true(all.items[0].debuggable && all.items[1].debuggable && !all.items[2].debuggable);
    assert_true(pt_apps_find(dump, "com.a", &debuggable) && !debuggable);
    assert_false(pt_apps_find(dump, "com.z", &debuggable));
    pt_apps_free(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_is_checked),
        cmocka_unit_test(a_feature_is_a_whole_word),
        cmocka_unit_test(a_shell_stream_reads_the_same_in_any_pieces),
        cmocka_unit_test(a_servers_list_gives_each_state),
        cmocka_unit_test(apps_are_listed_with_the_debuggable_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
