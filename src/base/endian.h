/* Little-endian integers in files, at any alignment. */
#ifndef PT_BASE_ENDIAN_H
#define PT_BASE_ENDIAN_H
#include <stdint.h>

static inline uint32_t pt_get_u32(const uint8_t *at)
{
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t pt_get_u64(const uint8_t *at)
{
    return pt_get_u32(at) | (uint64_t)pt_get_u32(at + 4) << 32;
}

static inline void pt_put_u32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static inline void pt_put_u64(uint8_t *at, uint64_t value)
{
    pt_put_u32(at, (uint32_t)value);
    pt_put_u32(at + 4, (uint32_t)(value >> 32));
}
#endif
