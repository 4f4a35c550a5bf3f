#include "wire/scan.h"

struct format {
    uint8_t length_bytes; /* after the first byte, big-endian */
    uint8_t fixed_bytes;  /* after those */
    uint8_t values_each;  /* 1 in an array, 2 in a map; otherwise the length counts bytes */
    uint8_t length;       /* where the first byte holds it */
};

static struct format format_of(uint8_t first)
{
    // clang-format off
    static const struct format from_c0[32] = {
        [0x04] = {1}, {2}, {4},                     /* bin */
        {1, 1}, {2, 1}, {4, 1},                     /* ext */
        {0, 4}, {0, 8},                             /* float */
        {0, 1}, {0, 2}, {0, 4}, {0, 8},             /* uint */
        {0, 1}, {0, 2}, {0, 4}, {0, 8},             /* int */
        {0, 2}, {0, 3}, {0, 5}, {0, 9}, {0, 17},    /* fixext */
        {1}, {2}, {4},                              /* str */
        {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2}, /* array, map */
    };
    // clang-format on
    if (first < 0x80 || first >= 0xe0)
        return (struct format){0};
    if (first < 0xa0)
        return (struct format){.values_each = first < 0x90 ? 2 : 1, .length = first & 0x0f};
    return first < 0xc0 ? (struct format){.length = first & 0x1f} : from_c0[first - 0xc0];
}

static bool take(struct pt_scan *scan, struct format format, const uint8_t *header,
                 struct pt_error *err)
{
    uint64_t length = format.length;
    for (size_t i = 1; i <= format.length_bytes; i++)
        length = length << 8 | header[i];
    const uint64_t values = length * format.values_each;
    scan->bytes += 1U + format.length_bytes + format.fixed_bytes + (values ? 0 : length);
    scan->values += values;
    if (scan->bytes > PT_RPC_MAX_BYTES)
        return PT_FAIL(err, "a message passes the limit of %zu MiB", PT_RPC_MAX_BYTES >> 20);
    if (scan->values > PT_RPC_MAX_VALUES)
        return PT_FAIL(err, "a message passes the limit of %d values", PT_RPC_MAX_VALUES);
    if (values && scan->depth == PT_RPC_MAX_DEPTH)
        return PT_FAIL(err, "a message is nested deeper than the limit of %d", PT_RPC_MAX_DEPTH);
    if (values)
        scan->left[scan->depth++] = (uint32_t)values;
    else
        while (scan->depth && --scan->left[scan->depth - 1] == 0)
            scan->depth--;
    return true;
}

enum pt_read pt_scan_message(struct pt_scan *scan, const uint8_t *data, size_t size,
                             struct pt_error *err)
{
    while (!scan->bytes || scan->depth) {
        if (scan->bytes >= size)
            return PT_READ_MORE;
        const uint8_t *header = data + scan->bytes;
        const struct format format = format_of(*header);
        if (format.length_bytes >= size - scan->bytes)
            return PT_READ_MORE;
        if (!take(scan, format, header, err))
            return PT_READ_ERROR;
    }
    return scan->bytes <= size ? PT_READ_MESSAGE : PT_READ_MORE;
}
