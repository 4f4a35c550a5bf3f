#ifndef PT_BASE_SRGB_H
#define PT_BASE_SRGB_H
#include <math.h>
#include <stdint.h>

/* Takes light from 0 to 1. */
static inline uint8_t pt_srgb_from_linear(double linear)
{
    const double encoded =
        linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * encoded);
}
#endif
