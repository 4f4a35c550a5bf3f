#include "config/load.h"
#include "config/preset.h"
#include "tests/support/unit.h"

#include <stdio.h>

static struct pt_error err;

static bool parse(const char *yaml)
{
    err.message[0] = '\0';
    return pt_config_parse((const uint8_t *)yaml, strlen(yaml), "f", &err);
}

static const char *joined(const pt_strings *words)
{
    static struct pt_error line;
    line.message[0] = '\0';
    PT_EACH (word, words)
        pt_error_append(&line, "%s|", *word);
    return line.message;
}

static struct pt_device_config device(const char *name)
{
    struct pt_device_config found;
    REQUIRE(pt_config_device(name, &found, &err));
    return found;
}

TEST(devices_read_the_same_however_they_are_saved)
{
    static const char *const forms[] = {
        "cache_limit: 2 GB\ntools: {ssh: ~/ssh, angle: /a}\ndevices:\n  deck: ssh:d\n  lab:\n"
        "    address: ssh:me@lab\n    env: {A: 1, a: x y}\n    ssh_options: [-p, 22]\n"
        "    link_timeout: 9\n    cache_limit: 1.5 GiB\n",
        "\xef\xbb\xbf---\r\nDEVICES:\r\n\r\n  deck: &d {Address: 'ssh:d'}\r\n  lab:\r\n"
        "    <<: *d\r\n    address: ssh:me@lab  \r\n    Env: A=1 'a=x y'\r\n    SSH-options: -p "
        "22\r\n"
        "    link timeout:\u00a09\u00a0s\r\n    cache_limit: 1536mib\r\n    gpu:\r\n"
        "Tools:\r\n  SSH: ~/ssh\r\n  angle: /a\r\nCache-Limit: 2G\r\nkeys:\r\n---\r\n",
    };
    for (size_t i = 0; i < PT_COUNT(forms); i++) {
        REQUIRE(parse(forms[i]));
        struct pt_device_config lab = device("ssh:me@lab");
        assert_string_equal(lab.name, "lab");
        assert_string_equal(lab.ssh, "/home/me/ssh");
        assert_string_equal(lab.angle, "");
        assert_string_equal(joined(&lab.env), "A=1|a=x y|");
        assert_string_equal(joined(&lab.ssh_options), "-p|22|");
        assert_int_equal(lab.link_timeout_s, 9);
        assert_int_equal(lab.cache_limit_bytes, 1610612736);
        assert_string_equal(device("Deck").address, "ssh:d");
        assert_int_equal(device("ssh:other").cache_limit_bytes, 2000000000);
        assert_string_equal(device("").angle, "/a");
        assert_string_equal(pt_config_device_name(2), "lab");
        assert_null(pt_config_device_name(3));
    }
}

TEST(a_host_cannot_pass_for_an_option)
{
    static const char *const bad[] = {"ssh:", "ssh:-v", "ssh:a b", "ssh:a\nb", "ssh:a\177"};
    for (size_t i = 0; i < PT_COUNT(bad); i++) {
        assert_false(pt_config_device(bad[i], &(struct pt_device_config){0}, &err));
        REQUIRE_SAYS(err.message, "names no host");
    }
}

TEST(mistakes_name_line_and_fix)
{
    static const char *const cases[][2] = {
        {"\ndevcies:\n", "f:2: \"devcies\" is not a key here; the nearest is \"devices\""},
        {"device: local\n", "f:1: \"device\" is not a key here"},
        {"devices:\n a:\n  adress: local\n",
         "f:3: \"adress\" is not a key here; the nearest is \"address\""},
        {"devices:\n a: lab\n", "f:2: an address is local, ssh:HOST, adb:SERIAL or"},
        {"devices:\n a:\n  gpu: 1\n", "f:2: a needs an address"},
        {"devices:\n a: ssh:-v\n", "f:2: 'ssh:-v' names no host"},
        {"devices:\n local: ssh:a\n", "f:2: local is this machine"},
        {"devices:\n a: local\n A: local\n", "f:3: A is given twice"},
        {"devices:\n a:\n  address: ssh:a\n  agent: ~/x\n", "f:4: ~/x is on another machine"},
        {"devices: {lab: local}\ndefault_device: lba\n",
         "f:2: there is no device 'lba', and the nearest is 'lab'"},
        {"cache_limit: 5\n", "f:1: expected a size"},
        {"cache_limit: 1,5 GB\n", "f:1: expected a size"},
        {"presets:\n a:\n  gl: zink\n  frame: 0\n", "f:4: --frame takes a whole number"},
        {"presets:\n a:\n  lops: 3\n", "f:3: \"lops\" is not a key here; the nearest is \"loops\""},
        {"presets:\n a: {frame: 3, after: 2}\n", "f:2: give only one of"},
        {"presets:\n a: x 'y\n", "f:2: the quote"},
        {"presets:\n a: {isolate: maybe}\n", "f:2: --isolate takes yes or no"},
        {"counter_sets:\n a:\n - pixels\n - sample_passed\n", "the nearest is \"samples_passed\""},
        {"counter_sets:\n own: [own]\n", "f:2: \"own\" is not a counter set"},
        {"counter_sets:\n a: [*cycles]\n", "f:2: no &cycles ends before *cycles"},
        {"colours:\n accent: #ff8800\n", "f:2: expected colours"},
        {"colours:\n accent: red on bleu\n", "the nearest is \"blue\""},
        {"output: a\n---\noutput: b\n", "f:3: a second document"},
        {"\noutput: caf\xe9\n", "f:2: "},
        {"\"\\e[1m\": 1\n", "f:1: \"?[1m\" is not"},
        {"a: &a [*a]\n", "f:1: no &a ends"},
        {"a: [[[[[[[[[[[[[[[[[[", "f:1: it is nested deeper"},
        {"a: &a [[[[[[[[[]]]]]]]]]\nb: [[[[[[[[[*a", "f:2: it is nested deeper"},
        {"a: &a [1,1,1,1,1,1,1,1,1,1]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a]\n"
         "c: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]\n",
         "f:4: with its aliases written out"},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        assert_false(parse(cases[i][0]));
        REQUIRE_SAYS(err.message, cases[i][1]);
    }
}

static const char presets[] =
    "default_device: ssh:a\ncounter_sets: {pixels: 'pixels, hw_a*'}\ncolours: {bad: '9 on "
    "#0a0b0c'}\n"
    "presets:\n  p:\n    command: ~/game 'a b'\n    device: local\n    after: 2\n    loops: 7\n"
    "    isolate: Yes\n    env: {A: 1, AB: 2}\n    counters: [pixels]\n  q: [cube]\n";

TEST(flags_beat_a_preset)
{
    struct pt_request request = {0};
    const struct pt_settings *settings = &request.settings;
    REQUIRE(parse(presets) && pt_preset_apply("p", &request, &err) &&
            pt_request_finish(&request, PT_KIND_FRAME, &err));
    assert_string_equal(joined(&settings->target.argv), "/home/me/game|a b|");
    assert_string_equal(joined(&settings->counters), "fragment_invocations|samples_passed|hw_a*|");
    assert_string_equal(settings->device, "local");
    REQUIRE(settings->isolate && settings->target.after_s == 2);
    pt_request_free(&request);

    request = (struct pt_request){0};
    REQUIRE(pt_request_set(&request, PT_OPTION_FRAME, "5", &err) &&
            pt_request_set(&request, PT_OPTION_SAMPLE, NULL, &err) &&
            pt_request_set(&request, PT_OPTION_ISOLATE, "no", &err) &&
            pt_request_set(&request, PT_OPTION_ENV, "A=3", &err) &&
            pt_request_set(&request, PT_OPTION_COUNTERS, "input_*", &err) &&
            pt_preset_apply("P", &request, &err) &&
            pt_request_finish(&request, PT_KIND_FRAME, &err));
    assert_string_equal(joined(&settings->target.argv), "");
    assert_string_equal(joined(&settings->target.env), "A=3|AB=2|");
    assert_string_equal(joined(&settings->counters), "input_*|");
    REQUIRE(!settings->isolate && settings->target.after_s == 0 && settings->loops == 7);
    pt_request_free(&request);

    request = (struct pt_request){0};
    REQUIRE(pt_preset_apply("q", &request, &err) &&
            pt_request_finish(&request, PT_KIND_FRAME, &err));
    assert_string_equal(settings->device, "ssh:a");
    pt_request_free(&request);
}

TEST(any_damaged_file_loads_or_gets_its_line)
{
    static const char signs[] = "[]{}&*:-,'\"#~<\n\t !|>?a0";
    uint64_t seed = 4;
    unsigned loaded = 0;
    for (int round = 0; round < 2000; round++) {
        char text[sizeof presets];
        memcpy(text, presets, sizeof text);
        for (uint32_t left = 1 + random_below(&seed, 3); left > 0; left--)
            text[random_below(&seed, sizeof text - 1)] =
                signs[random_below(&seed, sizeof signs - 1)];
        if (parse(text))
            loaded++;
        else
            REQUIRE(strncmp(err.message, "f:", 2) == 0 && strtol(err.message + 2, NULL, 10) > 0);
    }
    assert_in_range(loaded, 20, 1980);
}

int main(void)
{
    setenv("HOME", "/home/me", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(devices_read_the_same_however_they_are_saved),
        cmocka_unit_test(a_host_cannot_pass_for_an_option),
        cmocka_unit_test(mistakes_name_line_and_fix),
        cmocka_unit_test(flags_beat_a_preset),
        cmocka_unit_test(any_damaged_file_loads_or_gets_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
