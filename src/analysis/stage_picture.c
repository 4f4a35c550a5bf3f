#include "analysis/stage_picture.h"

#include "base/srgb.h"

#include <math.h>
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

/* `row` has room for one channel of a row. */
static void find_range(const struct pt_texel_image *image, double *row,
                       struct pt_stage_picture *out)
{
    double low = INFINITY, high = -INFINITY;
    for (uint32_t y = 0; y < image->about.rows; y++) {
        for (uint32_t channel = 0; channel < image->format.channels; channel++) {
            pt_texels_read(&image->format, channel, pt_texel_at(image, 0, y), image->about.columns,
                           row);
            for (uint32_t x = 0; x < image->about.columns; x++) {
                if (row[x] < low && row[x] > -INFINITY)
                    low = row[x];
                if (row[x] > high && row[x] < INFINITY)
                    high = row[x];
            }
        }
    }
    out->low = low <= high ? low : NAN;
    out->high = low <= high ? high : NAN;
}

static double white_of_light(const struct pt_texel_image *image, double low, double high)
{
    const struct pt_texel_format *format = &image->format;
    const size_t pixels = image->texels.count / format->bytes, stride = (pixels / PROBES + 1) | 1;
    double probes[PROBES];
    size_t probed = 0;
    for (size_t i = 0; i < pixels; i += stride) {
        double brightest = low;
        for (uint32_t channel = 0; channel < format->channels; channel++)
            brightest =
                fmax(brightest,
                     pt_texel_value(format, image->texels.items + i * format->bytes, channel));
        probes[probed++] = brightest;
    }
    qsort(probes, probed, sizeof *probes, compare_doubles);
    const double most = probes[(size_t)((1 - bright_share) * (double)(probed - 1))];
    return most > low && high - low > bright_factor * (most - low) ? most : high;
}

static const uint8_t *srgb_table(void)
{
    static uint8_t table[SRGB_STEPS + 1];
    for (size_t i = table[SRGB_STEPS] ? SRGB_STEPS + 1 : 0; i <= SRGB_STEPS; i++)
        table[i] = pt_srgb_from_linear((double)i / SRGB_STEPS);
    return table;
}

/* From a value to a step of the curve, or to a byte without one. */
struct scale {
    double black, factor, last;
    const uint8_t *curve;
};

/* False if some value is infinite or no number. */
static bool paint_channel(struct scale scale, const double *values, size_t count, uint8_t *out)
{
    bool is_valid = true;
    for (size_t x = 0; x < count; x++) {
        const double step = (values[x] - scale.black) * scale.factor + 0.5;
        const int index = (int)(step > 0 ? PT_MIN(step, scale.last) : 0);
        is_valid &= isfinite(values[x]) != 0;
        out[3 * x] = scale.curve ? scale.curve[index] : (uint8_t)index;
    }
    return is_valid;
}

static void paint_row(const struct pt_texel_image *image, uint32_t y, struct scale scale,
                      double *row, struct pt_stage_picture *out)
{
    const struct pt_texel_format *format = &image->format;
    const size_t columns = image->about.columns;
    uint8_t *rgb = out->rgb.items + 3 * columns * y;
    bool is_valid = true;
    memset(rgb, 0, 3 * columns);
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        pt_texels_read(format, channel, pt_texel_at(image, 0, y), columns, row);
        is_valid &= paint_channel(scale, row, columns, rgb + channel);
    }
    for (size_t x = 0; format->channels == 1 && x < columns; x++)
        rgb[3 * x + 1] = rgb[3 * x + 2] = rgb[3 * x];
    for (size_t x = 0; !is_valid && x < columns; x++) {
        bool is_finite = true;
        for (uint32_t channel = 0; channel < format->channels; channel++)
            is_finite &=
                isfinite(pt_texel_value(format, pt_texel_at(image, (uint32_t)x, y), channel)) != 0;
        if (!is_finite)
            memcpy(rgb + 3 * x, (uint8_t[]){255, 0, 255}, 3);
        out->invalid += !is_finite;
    }
}

bool pt_stage_picture_make(const struct pt_texel_image *image, struct pt_stage_picture *out)
{
    const struct pt_texel_format *format = &image->format;
    const size_t size = (size_t)3 * image->about.columns * image->about.rows;
    *out = (struct pt_stage_picture){out->of, .low = NAN, .high = NAN, .white = NAN};
    double *row =
        size && PT_RESERVE(&out->rgb, size) ? calloc(image->about.columns, sizeof *row) : NULL;
    if (!row)
        return size == 0;
    find_range(image, row, out);
    struct scale scale = {.last = is_light(format) ? SRGB_STEPS : 255,
                          .curve = is_light(format) ? srgb_table() : NULL};
    scale.factor = scale.last;
    /* One value has no range to be scaled to. */
    if ((format->numeric != PT_NUMERIC_UNORM || format->is_depth) && out->low < out->high) {
        out->white = is_light(format) ? white_of_light(image, out->low, out->high) : out->high;
        scale.black = out->low;
        scale.factor /= out->white - out->low;
    }
    for (uint32_t y = 0; y < image->about.rows; y++)
        paint_row(image, y, scale, row, out);
    out->rgb.count = size;
    free(row);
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
