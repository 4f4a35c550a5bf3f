#include "base/file.h"
#include "report/cells.h"
#include "report/figure.h"
#include "report/report.h"
#include "store/store.h"
#include "tests/terminal/fixture.h"

#include <jansson.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

/* The result lasts until the next call. */
static const char *report(const char *fixture, struct pt_report_options options)
{
    static char text[1 << 20];
    char path[] = "/tmp/passtime-report-XXXXXX";
    struct pt_error err;
    int fd = mkstemp(path);
    pt_close(&fd);
    assert_true(pt_fixture_write(fixture, path, &err));
    struct pt_profile *profile = pt_store_load(path, &err);
    unlink(path);
    struct pt_summary *summary = pt_summary_new(profile);
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_true(pt_report_write(summary, &options, out, &err));
    fclose(out);
    pt_summary_free(summary);
    pt_profile_free(profile);
    return text;
}

static void assert_figure(struct pt_figure figure, const char *expected)
{
    assert_string_equal(pt_line_of("%s %s", figure.value, figure.margin).text, expected);
}

static void digits_follow_the_margin(void **state)
{
    (void)state;
    assert_figure(pt_figure_time((struct pt_estimate){18923456, 104000}, true), "18.92 ms +-0.11");
    assert_figure(pt_figure_time((struct pt_estimate){18923456, 4100000}, true), "19 ms +-5");
    assert_figure(pt_figure_time((struct pt_estimate){18923456, NAN}, true), "19 ms +-?");
    assert_figure(pt_figure_time((struct pt_estimate){40000, 900000}, true), "40 us +-900");
    assert_figure(pt_figure_time((struct pt_estimate){970000, 2290000}, true), "1.0 ms +-2.3");
    assert_figure(pt_figure_time((struct pt_estimate){-999990, 4100}, true), "-1.000 ms +-0.005");
    assert_figure(pt_figure_time((struct pt_estimate){998000, NAN}, true), "1.00 ms +-?");
    assert_figure(pt_figure_time((struct pt_estimate){2e12, 4.1e9}, true), "2,000 s +-5");
    assert_figure(pt_figure_time(PT_ABSENT, true), "n/a ");
    assert_figure(pt_figure_count((struct pt_estimate){2987721, 0}, true), "2,987,721 +-0");
    assert_figure(pt_figure_count((struct pt_estimate){2987721, 1234}, true), "2,987,700 +-1,300");
    assert_figure(pt_figure_count((struct pt_estimate){0, 0}, true), "0 +-0");
    assert_figure(pt_figure_share(0.4321, 0.021, true), "43% +-3");
    assert_figure(pt_figure_share(0.0001, 0.00001, true), "<0.1% +-0.1");
    assert_figure(pt_figure_share(1, 0, true), "100.0% +-0");
    assert_figure(pt_figure_share(0.5, NAN, true), "50% +-?");
}

static void text_fits_a_screen(void **state)
{
    static const char *const names[] = {"sound", "drift", "failed", "hostile", "many", "empty"};
    (void)state;
    for (size_t i = 0; i < 2 * PT_COUNT(names); i++) {
        bool ascii = i % 2;
        int rows = 0;
        for (const char *line = report(names[i / 2], (struct pt_report_options){.ascii = ascii});
             *line; rows++) {
            int bytes = (int)strcspn(line, "\n");
            int width = pt_cells_width(pt_line_of("%.*s", bytes, line).text, ascii);
            assert_in_range(width, ascii ? bytes : 0, 80);
            assert_null(memchr(line, '\033', (size_t)bytes));
            line += bytes + 1;
        }
        assert_in_range(rows, 1, 23);
    }
}

static void text_hides_no_doubt(void **state)
{
    (void)state;
    const char *text = report("drift", (struct pt_report_options){.rows = 5});
    assert_non_null(strstr(text, "UNSOUND  (sum of 2 segments, stages isolated)"));
    assert_non_null(strstr(text, "! Drift: 1 stage"));
    assert_non_null(strstr(text, "DRIFT lighting"));
    assert_non_null(strstr(text, "3 more"));
    assert_non_null(strstr(text, "1,464,000 (partial)"));
    assert_true(strstr(text, "gbuffer") < strstr(text, "shadow"));
    assert_non_null(strstr(report("failed", (struct pt_report_options){0}), "Total    n/a"));
    assert_non_null(
        strstr(report("sound", (struct pt_report_options){.all = true}), "n/a (the driver has no"));
}

static void json_has_null_for_absent(void **state)
{
    const struct pt_report_options options = {.format = PT_FORMAT_JSON};
    (void)state;
    json_t *root = json_loads(report("hostile", options), 0, NULL);
    json_int_t kept, vertices;
    assert_int_equal(json_unpack(root, "{s{s{sI}} s[{s{s{sI} s{sn sn}}}]}", "frame", "samples",
                                 "kept", &kept, "stages", "counters", "input_vertices", "mean",
                                 &vertices, "samples_passed", "mean", "margin"),
                     0);
    assert_int_equal(kept, 46);
    assert_int_equal(vertices, 30000);
    json_decref(root);
    root = json_loads(report("empty", options), 0, NULL);
    assert_int_equal(json_unpack(root, "{s{s{sn sn}} s{sn}}", "frame", "total", "mean", "margin",
                                 "device", "model"),
                     0);
    json_decref(root);
}

static void csv_is_a_rectangle_of_text(void **state)
{
    (void)state;
    const char *text = report("hostile", (struct pt_report_options){.format = PT_FORMAT_CSV});
    assert_non_null(strstr(text, ",\"'=1+1\","));
    assert_non_null(strstr(text, ",\"a,\"\"b\"\"  c\","));
    int commas = 0, rows = 0;
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '"';
        commas += *text == ',' && !quoted;
        if (*text == '\n') {
            assert_int_equal(text[-1], '\r');
            assert_int_equal(commas, 26 * ++rows);
        }
    }
    assert_int_equal(rows, 9);
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_follow_the_margin),   cmocka_unit_test(text_fits_a_screen),
        cmocka_unit_test(text_hides_no_doubt),        cmocka_unit_test(json_has_null_for_absent),
        cmocka_unit_test(csv_is_a_rectangle_of_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
