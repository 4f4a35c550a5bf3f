#include "analysis/stage_picture.h"

#include "base/srgb.h"

#include <string.h>

enum {
    PROBES = 4096,      /* pixels, to tell what most are darker than */
    SRGB_STEPS = 16384, /* from black to white */
};

/* A few very bright pixels, as of a sun, must not turn all the others black. */
static const double bright_share = 0.01, bright_factor = 2;

static bool is_light(const struct pt_texel_format *format)
{
    return format->numeric >= PT_NUMERIC_UFLOAT && format->channels == 3;
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void find_range(const struct pt_texel_image *image, struct pt_stage_picture *out)
{
    const struct pt_texel_format *format = &image->format;
    const size_t pixels = image->texels.count / format->bytes, stride = (pixels / PROBES + 1) | 1;
    double low = INFINITY, high = -INFINITY, probes[PROBES];
    size_t probed = 0;
    for (size_t i = 0; i < pixels; i++) {
        double brightest = -INFINITY;
        bool is_valid = true;
        for (uint32_t channel = 0; channel < format->channels; channel++) {
            const double value =
                pt_texel_value(format, image->texels.items + i * format->bytes, channel);
            is_valid &= isfinite(value) != 0;
            low = isfinite(value) && value < low ? value : low;
            brightest = isfinite(value) && value > brightest ? value : brightest;
        }
        high = PT_MAX(high, brightest);
        out->invalid += !is_valid;
        if (is_valid && i % stride == 0)
            probes[probed++] = brightest;
    }
    out->low = low <= high ? low : NAN;
    out->high = out->white = low <= high ? high : NAN;
    if (!is_light(format) || !probed)
        return;
    qsort(probes, probed, sizeof *probes, compare_doubles);
    const double most = probes[(size_t)((1 - bright_share) * (double)(probed - 1))];
    if (most > low && high - low > bright_factor * (most - low))
        out->white = most;
}

static const uint8_t *srgb_table(void)
{
    static uint8_t table[SRGB_STEPS + 1];
    for (size_t i = table[SRGB_STEPS] ? SRGB_STEPS + 1 : 0; i <= SRGB_STEPS; i++)
        table[i] = pt_srgb_from_linear((double)i / SRGB_STEPS);
    return table;
}

static void paint(const struct pt_texel_format *format, const uint8_t *texel, double black,
                  double white, const uint8_t *curve, uint8_t rgb[3])
{
    memset(rgb, 0, 3);
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        const double value = pt_texel_value(format, texel, channel);
        if (!isfinite(value)) {
            memcpy(rgb, (uint8_t[]){255, 0, 255}, 3);
            return;
        }
        /* Halves, so that no difference overflows. */
        const double share = value <= black   ? 0
                             : value >= white ? 1
                                              : (value / 2 - black / 2) / (white / 2 - black / 2);
        const double level = share >= 0 && share <= 1 ? share : 0;
        rgb[channel] =
            curve ? curve[(size_t)(level * SRGB_STEPS + 0.5)] : (uint8_t)(level * 255 + 0.5);
    }
    if (format->channels == 1)
        rgb[1] = rgb[2] = rgb[0];
}

bool pt_stage_picture_make(const struct pt_texel_image *image, struct pt_stage_picture *out)
{
    const struct pt_texel_format *format = &image->format;
    const struct pt_stage_image *about = &image->about;
    *out = (struct pt_stage_picture){out->of, .low = NAN, .high = NAN, .white = NAN};
    if (!image->texels.count)
        return true;
    if (!PT_RESERVE(&out->rgb, (size_t)3 * about->columns * about->rows))
        return false;
    find_range(image, out);
    /* One value has no range to be scaled to. */
    if ((format->numeric == PT_NUMERIC_UNORM && !format->is_depth) || out->low == out->high)
        out->white = NAN;
    const bool is_scaled = !isnan(out->white);
    const uint8_t *curve = is_light(format) ? srgb_table() : NULL;
    for (uint32_t y = 0; y < about->rows; y++)
        for (uint32_t x = 0; x < about->columns; x++, out->rgb.count += 3)
            paint(format, pt_texel_at(image, x, y), is_scaled ? out->low : 0,
                  is_scaled ? out->white : 1, curve, out->rgb.items + out->rgb.count);
    return true;
}

/* The bits beside a 24-bit depth may be anything. */
static bool differ(const struct pt_texel_format *format, const uint8_t *one, const uint8_t *other)
{
    return memcmp(one, other, format->is_depth ? format->fields->bits / 8 : format->bytes) != 0;
}

uint64_t pt_stage_picture_mark(struct pt_stage_picture *picture,
                               const struct pt_texel_image *before,
                               const struct pt_texel_image *after)
{
    uint8_t *rgb = picture->rgb.items;
    uint64_t changed = 0;
    for (uint32_t y = 0; y < after->about.rows; y++) {
        for (uint32_t x = 0; x < after->about.columns; x++, rgb += 3) {
            const uint8_t dim = (uint8_t)((rgb[0] + 2 * rgb[1] + rgb[2]) / 10);
            const bool is_changed =
                differ(&after->format, pt_texel_at(before, x, y), pt_texel_at(after, x, y));
            rgb[0] = is_changed ? 255 : dim;
            rgb[1] = is_changed ? (uint8_t)(128 + dim) : dim;
            rgb[2] = is_changed ? 0 : dim;
            changed += is_changed;
        }
    }
    return changed;
}

void pt_stage_picture_halve(struct pt_stage_picture *picture)
{
    const uint32_t columns = picture->of.columns, rows = picture->of.rows;
    picture->rgb.count = 0;
    for (size_t y = 0; y < rows; y += 2)
        for (size_t x = 0; x < columns; x += 2, picture->rgb.count += 3)
            memmove(picture->rgb.items + picture->rgb.count,
                    picture->rgb.items + 3 * (y * columns + x), 3);
    picture->of.columns = (columns + 1) / 2;
    picture->of.rows = (rows + 1) / 2;
}
