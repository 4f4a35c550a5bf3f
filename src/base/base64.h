#ifndef PT_BASE_BASE64_H
#define PT_BASE_BASE64_H
#include <stddef.h>
#include <stdint.h>

/* A multiple of three, so that the texts of whole pieces can be joined. */
#define PT_BASE64_PIECE ((size_t)3072)

struct pt_base64 {
    char text[PT_BASE64_PIECE / 3 * 4 + 1];
};

/* Of the first piece of the data. */
static inline struct pt_base64 pt_base64_of(const uint8_t *data, size_t size)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    struct pt_base64 piece;
    char *out = piece.text;
    for (size_t i = 0; i < size && i < PT_BASE64_PIECE; i += 3) {
        uint32_t bits = 0;
        for (size_t j = 0; j < 3; j++)
            bits = bits << 8 | (i + j < size ? data[i + j] : 0);
        for (size_t j = 0; j < 4; j++)
            *out++ = digits[i + j <= size ? bits >> (18 - 6 * j) & 63 : 64];
    }
    *out = '\0';
    return piece;
}
#endif
