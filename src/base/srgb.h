#ifndef PT_BASE_SRGB_H
#define PT_BASE_SRGB_H
#include <stdint.h>

/* Takes light from 0 to 1. The layer has no libm, so this searches for the code, and compares
 * fifth powers: encoded^2.4 is encoded^12 there. */
static inline uint8_t pt_srgb_from_linear(double linear)
{
    if (linear < 0.0031308)
        return (uint8_t)(((unsigned)(510 * 12.92 * linear) + 1) / 2);
    const double fifth = linear * linear * linear * linear * linear;
    unsigned code = 0;
    for (unsigned bit = 128; bit; bit /= 2) {
        const double edge = ((code + bit - 0.5) / 255 + 0.055) / 1.055;
        const double cube = edge * edge * edge;
        code += cube * cube * cube * cube <= fifth ? bit : 0;
    }
    return (uint8_t)code;
}
#endif
