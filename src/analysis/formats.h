/* What the name of a Vulkan format says, without its "VK_FORMAT_". Takes any text. */
#ifndef PT_ANALYSIS_FORMATS_H
#define PT_ANALYSIS_FORMATS_H
#include "wire/records.h"

struct pt_short_format {
    char text[48];
};

/* "RGBA16F" for "R16G16B16A16_SFLOAT", and "D32S8" for "D32_SFLOAT_S8_UINT". */
struct pt_short_format pt_format_shorten(const char *format);

/* The bytes that a pass's load and store operations move, before any compression. NaN if the size
 * of a format is not known. */
struct pt_traffic {
    double loaded, stored;
};

struct pt_traffic pt_pass_traffic(const struct pt_work *pass);
#endif
