#include "android/counters.h"

#include "base/vec.h"

#include <stdio.h>
#include <string.h>

static void add_units(struct pt_counter_units *units, const uint32_t *codes, size_t count,
                      bool divides)
{
    // clang-format off
    static const char *const names[] = {
        "", "bit", "kbit", "Mbit", "Gbit", "Tbit", "Pbit", "B", "kB", "MB", "GB", "TB", "PB",
        "Hz", "kHz", "MHz", "GHz", "THz", "PHz", "ns", "us", "ms", "s", "min", "h",
        "vertex", "pixel", "triangle", "mW", "W", "kW", "J", "V", "A", "°C", "°F", "K",
        "%", "primitive", "fragment", "instruction"};
    // clang-format on
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(units->text);
        if (codes[i])
            snprintf(units->text + used, sizeof units->text - used, "%s%s",
                     divides ? "/"
                     : used  ? "*"
                             : "",
                     codes[i] < PT_COUNT(names) ? names[codes[i]] : "?");
    }
}

struct pt_counter_units pt_counter_units(const Pb__CounterSpec *spec)
{
    struct pt_counter_units units = {""};
    add_units(&units, spec->numerators, spec->n_numerators, false);
    add_units(&units, spec->denominators, spec->n_denominators, true);
    return units;
}
