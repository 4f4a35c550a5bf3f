#include "report/figure.h"

#include "base/vec.h"

#include <stdio.h>
#include <string.h>

static const struct pt_figure absent = {"n/a", ""};

int pt_magnitude(double number)
{
    return number == 0 ? 0 : (int)floor(log10(fabs(number)) + 1e-9);
}

/* Prints a number that ends at the digit for 10^place, with commas between thousands. */
static void print(char *out, size_t size, double number, int place)
{
    char plain[24];
    if (fabs(number) >= 1e18 || place < -9) {
        snprintf(out, size, "%.2g", number);
        return;
    }
    double step = pow(10, place);
    snprintf(plain, sizeof plain, "%.*f", PT_MAX(0, -place), round(number / step) * step);
    size_t whole = strcspn(plain, "."), used = 0;
    for (size_t i = 0; plain[i] && used + 2 < size; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0 && plain[i - 1] != '-')
            out[used++] = ',';
        out[used++] = plain[i];
    }
    out[used] = '\0';
}

/* A margin keeps one digit, or two where one would change it by much. */
static int margin_place(double margin)
{
    int first = pt_magnitude(margin);
    return margin < 3 * pow(10, first) ? first - 1 : first;
}

/* `exact_place` is the last digit to show when the margin sets no limit. */
static struct pt_figure figure_of(struct pt_estimate estimate, int exact_place, bool ascii)
{
    struct pt_figure figure;
    int place = exact_place;
    char margin[40] = "?";
    if (estimate.margin == 0) {
        margin[0] = '0';
    } else if (isfinite(estimate.margin)) {
        place = PT_MAX(margin_place(estimate.margin), exact_place);
        double step = pow(10, place);
        /* Upwards, so that it never claims more than was measured. */
        print(margin, sizeof margin, fmax(1, ceil(estimate.margin / step - 1e-9)) * step, place);
    }
    /* A value far below its margin must not read as zero. */
    if (estimate.mean != 0)
        place = PT_MIN(place, pt_magnitude(estimate.mean));
    print(figure.value, sizeof figure.value, estimate.mean, place);
    snprintf(figure.margin, sizeof figure.margin, "%s%s", ascii ? "+-" : "±", margin);
    return figure;
}

struct pt_time_unit pt_time_unit_for(double time_ns, bool ascii)
{
    double size_ns = fabs(time_ns);
    if (size_ns >= 1e9)
        return (struct pt_time_unit){1e9, "s"};
    if (size_ns >= 1e6)
        return (struct pt_time_unit){1e6, "ms"};
    if (size_ns >= 1e3)
        return (struct pt_time_unit){1e3, ascii ? "us" : "µs"};
    return (struct pt_time_unit){1, "ns"};
}

static struct pt_figure figure_in(struct pt_time_unit unit, struct pt_estimate time_ns,
                                  int most_digits, bool ascii)
{
    struct pt_estimate time = {time_ns.mean / unit.ns, time_ns.margin / unit.ns};
    int place = PT_MAX(pt_magnitude(time.mean) + 1 - most_digits, -pt_magnitude(unit.ns));
    struct pt_figure figure = figure_of(time, place, ascii);
    size_t used = strlen(figure.value);
    snprintf(figure.value + used, sizeof figure.value - used, " %s", unit.name);
    return figure;
}

static struct pt_figure time_figure(struct pt_estimate time_ns, int most_digits, bool ascii)
{
    if (!isfinite(time_ns.mean))
        return absent;
    const struct pt_time_unit unit = pt_time_unit_for(time_ns.mean, ascii);
    const struct pt_figure figure = figure_in(unit, time_ns, most_digits, ascii);
    /* Rounded up to a thousand, it would show four digits where fewer are known. */
    return strchr(figure.value, ',')
               ? figure_in(pt_time_unit_for(unit.ns * 1000, ascii), time_ns, most_digits, ascii)
               : figure;
}

struct pt_figure pt_figure_time(struct pt_estimate time_ns, bool ascii)
{
    return time_figure(time_ns, isnan(time_ns.margin) ? 2 : time_ns.margin == 0 ? 4 : 5, ascii);
}

struct pt_figure pt_figure_change(struct pt_estimate time_ns, bool ascii)
{
    return time_ns.margin > fabs(time_ns.mean) && isfinite(time_ns.margin)
               ? figure_in(pt_time_unit_for(time_ns.margin, ascii), time_ns, 5, ascii)
               : pt_figure_time(time_ns, ascii);
}

struct pt_figure pt_figure_rough_time(double time_ns, bool ascii)
{
    return time_figure((struct pt_estimate){time_ns, NAN}, 3, ascii);
}

struct pt_figure pt_figure_count(struct pt_estimate count, bool ascii)
{
    if (!isfinite(count.mean))
        return absent;
    int first = pt_magnitude(count.mean), place = PT_MIN(0, first - 3);
    if (!(count.margin > 0) && count.mean == round(count.mean))
        place = 0;
    else if (isnan(count.margin))
        place = first - 1;
    return figure_of(count, place, ascii);
}

struct pt_figure pt_figure_rounded(struct pt_rounded number)
{
    struct pt_figure figure = {"", ""};
    print(figure.value, sizeof figure.value, number.value, number.place);
    return figure;
}

struct pt_figure pt_figure_rounded_time(struct pt_rounded time_ns, bool ascii)
{
    const struct pt_time_unit unit = pt_time_unit_for(time_ns.value, ascii);
    struct pt_figure figure = pt_figure_rounded(
        (struct pt_rounded){time_ns.value / unit.ns, time_ns.place - pt_magnitude(unit.ns)});
    size_t used = strlen(figure.value);
    snprintf(figure.value + used, sizeof figure.value - used, " %s", unit.name);
    return figure;
}

struct pt_figure pt_figure_share(double share, double margin, bool ascii)
{
    if (!isfinite(share))
        return absent;
    struct pt_figure figure = {"", ""};
    double percent = 100 * share;
    int decimals = 100 * margin < 1 ? 1 : 0;
    double least = decimals ? 0.1 : 1;
    bool tiny = percent > 0 && percent < least;
    snprintf(figure.value, sizeof figure.value, "%s%.*f%%", tiny ? "<" : "", decimals,
             tiny ? least : percent);
    const char *sign = ascii ? "+-" : "±";
    if (margin == 0)
        snprintf(figure.margin, sizeof figure.margin, "%s0", sign);
    else if (isfinite(margin))
        snprintf(figure.margin, sizeof figure.margin, "%s%.*f", sign, decimals,
                 fmax(ceil(100 * fmin(margin, 1) / least), 1) * least);
    else
        snprintf(figure.margin, sizeof figure.margin, "%s?", sign);
    return figure;
}
