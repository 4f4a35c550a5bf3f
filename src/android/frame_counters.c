#include "android/frame_counters.h"

#include "base/patterns.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* Perfetto's numbers for units. */
enum {
    HERTZ = 13,
    PETAHERTZ = 18,
    NANOSECOND = 19,
    HOUR = 24,
    MILLIWATT = 28,
    JOULE = 31,
    PERCENT = 37,
};

enum {
    LONGEST_WORDS = 200
};

struct words {
    char text[LONGEST_WORDS + 3];
};

/* In lower case, with one _ before, between and after them. */
static struct words words_of(const char *text)
{
    struct words words = {"_"};
    size_t length = 1;
    for (const char *c = text ? text : ""; *c && length <= LONGEST_WORDS; c++) {
        if ((*c >= 'a' && *c <= 'z') || (*c >= '0' && *c <= '9'))
            words.text[length++] = *c;
        else if (*c >= 'A' && *c <= 'Z')
            words.text[length++] = (char)(*c - 'A' + 'a');
        else if (words.text[length - 1] != '_')
            words.text[length++] = '_';
    }
    if (words.text[length - 1] != '_')
        words.text[length] = '_';
    return words;
}

static bool has_any(const char *text, const char *const *parts)
{
    while (*parts && !strcasestr(text ? text : "", *parts))
        parts++;
    return *parts;
}

#define HAS_ANY(text, ...) has_any(text, (const char *const[]){__VA_ARGS__, NULL})

/* The only one of those units; 0 for none, and UINT32_MAX for several. */
static uint32_t only_unit(const uint32_t *units, size_t count)
{
    uint32_t only = 0;
    for (size_t i = 0; i < count; i++)
        only = !units[i] ? only : only ? UINT32_MAX : units[i];
    return only;
}

static uint32_t numerator(const Pb__CounterSpec *spec)
{
    return only_unit(spec->numerators, spec->n_numerators);
}

static uint32_t denominator(const Pb__CounterSpec *spec)
{
    return only_unit(spec->denominators, spec->n_denominators);
}

static bool is_time(uint32_t unit)
{
    return unit >= NANOSECOND && unit <= HOUR;
}

static bool is_level(uint32_t unit)
{
    return (unit >= HERTZ && unit <= PETAHERTZ) ||
           (unit >= MILLIWATT && unit <= PERCENT && unit != JOULE) || unit == UINT32_MAX;
}

/* Units decide, but drivers leave some out: Adreno's "Average Polygon Area" has none, and its "Avg
 * Preemption Delay" is in plain microseconds. */
static enum pt_sampled_kind sampling_of(const Pb__CounterSpec *spec)
{
    const struct words name = words_of(spec->name), about = words_of(spec->description);
    const uint32_t per = denominator(spec);
    if (is_level(numerator(spec)) || (per && !is_time(per)))
        return PT_SAMPLED_LEVEL;
    if (per || HAS_ANY(name.text, "_per_second_", "_per_sec_", "_bandwidth_") ||
        HAS_ANY(spec->name, "/ sec", "/sec", "/s)"))
        return HAS_ANY(name.text, "_clock", "_frequency_") ? PT_SAMPLED_LEVEL : PT_SAMPLED_RATE;
    const bool is_mean =
        HAS_ANY(name.text, "_average_", "_avg_", "_mean_", "_per_", "_ratio_", "_rate_", "_percent",
                "_utilization_", "_utilisation_", "_usage_", "_occupancy_", "_efficiency_",
                "_frequency_", "_temperature_", "_max_", "_maximum_", "_peak_", "_allocated_") ||
        HAS_ANY(spec->name, "%", " / ") || pt_starts_with(about.text, "_average_") ||
        pt_starts_with(about.text, "_the_average_") || pt_starts_with(about.text, "_percent") ||
        pt_starts_with(about.text, "_the_percent");
    return is_mean ? PT_SAMPLED_LEVEL : PT_SAMPLED_COUNT;
}

static bool describe(struct pt_frame_counters *counters, const Pb__CounterSpec *spec)
{
    pt_strings *texts = &counters->texts;
    const enum pt_sampled_kind sampling = sampling_of(spec);
    const struct pt_counter_units units = pt_counter_units(spec);
    const struct words words = words_of(spec->name);
    char id[sizeof words + 16];
    const int length = snprintf(id, sizeof id, "hw%.*s", (int)strlen(words.text) - 1, words.text);
    bool is_taken = !words.text[1];
    PT_EACH (earlier, &counters->all)
        is_taken |= strcmp(earlier->counter.id, id) == 0;
    if (is_taken) /* no name gives two of these in a row */
        snprintf(id + length, sizeof id - (size_t)length, "__%u", spec->id);
    if (!pt_strings_add(texts, "%s", id) ||
        !pt_strings_add(texts, "%s",
                        *units.text || sampling != PT_SAMPLED_COUNT ? units.text : "count"))
        return false;
    const struct pt_counter counter = {.id = PT_LAST(texts)[-1],
                                       .name = words.text[1] ? spec->name : PT_LAST(texts)[-1],
                                       .type = sampling == PT_SAMPLED_COUNT ? PT_COUNTER_SUM
                                                                            : PT_COUNTER_AVG,
                                       .units = *PT_LAST(texts),
                                       .description = spec->description,
                                       .hardware = true,
                                       .sampling = sampling,
                                       .per = ""};
    return PT_APPEND(&counters->all, (struct pt_driver_counter){counter, .number = spec->id});
}

/* The one counter of what a ratio is divided by. Of several, only one that the driver marks as its
 * default will do: Adreno has shaded vertices, and reused ones. */
static struct pt_driver_counter *divisor_of(const struct pt_frame_counters *counters,
                                            const Pb__CounterList *list, size_t ratio)
{
    const uint32_t unit = denominator(list->specs[ratio]);
    struct pt_driver_counter *any = NULL, *marked = NULL;
    size_t all = 0, defaults = 0;
    for (size_t i = 0; unit && !is_time(unit) && i < list->n_specs; i++) {
        struct pt_driver_counter *other = &counters->all.items[i];
        if (other->counter.sampling == PT_SAMPLED_LEVEL || numerator(list->specs[i]) != unit)
            continue;
        any = other;
        all++;
        if (list->specs[i]->is_default) {
            marked = other;
            defaults++;
        }
    }
    return all == 1 ? any : defaults == 1 ? marked : NULL;
}

static bool is_in(const Pb__CounterBlock *block, const struct pt_driver_counter *counter)
{
    for (size_t i = 0; i < block->n_ids; i++)
        if (block->ids[i] == counter->number)
            return true;
    return false;
}

/* Adds both to the first round that has room. `used` has each round's count, for each block. */
static bool place(struct pt_frame_counters *counters, const Pb__CounterList *list,
                  uint32_t (*used)[PT_MOST_COUNTER_ROUNDS], struct pt_driver_counter *counter,
                  struct pt_driver_counter *divisor)
{
    for (uint32_t round = 0; round < PT_MOST_COUNTER_ROUNDS; round++) {
        const bool brings = divisor && !pt_driver_counter_is_in(divisor, round);
        bool fits = true;
        for (int takes = 0; fits && takes < 2; takes++) {
            for (size_t i = 0; i < list->n_blocks; i++) {
                const Pb__CounterBlock *block = list->blocks[i];
                const uint32_t then =
                    used[i][round] + is_in(block, counter) + (brings && is_in(block, divisor));
                fits &= !block->capacity || then <= block->capacity;
                used[i][round] = takes ? then : used[i][round];
            }
        }
        if (!fits)
            continue;
        counter->rounds |= 1U << round;
        if (divisor)
            divisor->rounds |= 1U << round;
        counters->rounds = PT_MAX(counters->rounds, round + 1);
        return true;
    }
    return false;
}

bool pt_frame_counters_choose(struct pt_frame_counters *counters, const Pb__CounterList *list,
                              const pt_strings *patterns)
{
    uint32_t(*used)[PT_MOST_COUNTER_ROUNDS] = calloc(list->n_blocks + 1, sizeof *used);
    bool ok = used;
    pt_frame_counters_free(counters);
    for (size_t i = 0; ok && i < list->n_specs; i++)
        ok = describe(counters, list->specs[i]);
    for (size_t i = 0; ok && i < list->n_specs; i++) {
        struct pt_driver_counter *each = &counters->all.items[i];
        each->is_chosen = pt_patterns_choose(patterns, each->counter.id);
        if (!each->is_chosen || each->rounds)
            continue;
        struct pt_driver_counter *divisor = divisor_of(counters, list, i);
        if (divisor && place(counters, list, used, each, divisor))
            each->counter.per = divisor->counter.id;
        else
            place(counters, list, used, each, NULL);
    }
    free(used);
    return ok;
}

void pt_frame_counters_free(struct pt_frame_counters *counters)
{
    PT_VEC_FREE(&counters->all);
    pt_strings_free(&counters->texts);
    counters->rounds = 0;
}
