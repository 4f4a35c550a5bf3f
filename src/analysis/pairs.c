#include "analysis/pairs.h"

#include "analysis/ratio.h"

/* An unsound side has no samples that are known to be better than its others. */
static bool is_usable(const struct pt_pairing *pairing, enum pt_side side, size_t sample)
{
    const struct pt_summary *summary = pairing->sides[side];
    return pairing->disturbed || !summary->sound ||
           summary->samples.items[sample].verdict != PT_SAMPLE_CONTENDED;
}

static bool is_clean(const struct pt_pairing *pairing, const struct pt_turn *turn)
{
    bool usable[PT_SIDES] = {false};
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        for (size_t i = turn->first[side]; i < turn->end[side]; i++)
            usable[side] |= is_usable(pairing, side, i);
    return usable[PT_BEFORE] && usable[PT_AFTER];
}

static bool ends_pair(const struct pt_pairing *pairing, const struct pt_turn *turn)
{
    return turn == PT_LAST(&pairing->turns) || turn[1].pair != turn->pair;
}

/* A few turns would give a far less exact time than the other pairs have. */
static bool are_enough(size_t clean, size_t turns)
{
    return 4 * clean >= turns;
}

/* Each side may have clean turns, and yet in other pairs than the other side. */
static bool lacks_clean_pairs(const struct pt_pairing *pairing)
{
    size_t pairs = 0, clean = 0, turns = 0;
    PT_EACH (turn, &pairing->turns) {
        clean += is_clean(pairing, turn);
        turns++;
        if (ends_pair(pairing, turn)) {
            pairs += are_enough(clean, turns);
            clean = turns = 0;
        }
    }
    return pairs < PT_MIN(pairing->pairs, 2);
}

/* Moves on to the next turn. False if a side has none. */
static bool advance(const struct pt_pairing *pairing, struct pt_turn *turn)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_sample *samples = pairing->sides[side]->samples.items;
        const size_t count = pairing->sides[side]->samples.count;
        const size_t first = turn->first[side] = turn->end[side];
        if (first == count)
            return false;
        while (turn->end[side] < count && samples[turn->end[side]].replay == samples[first].replay)
            turn->end[side]++;
    }
    return true;
}

bool pt_pairing_find(struct pt_pairing *pairing, const struct pt_summary *before,
                     const struct pt_summary *after, bool by_launch)
{
    *pairing = (struct pt_pairing){.sides = {before, after}};
    uint32_t launch = 0;
    for (struct pt_turn turn = {0}; advance(pairing, &turn);) {
        const uint32_t was = launch;
        launch = before->samples.items[turn.first[PT_BEFORE]].launch;
        pairing->pairs += !by_launch || !launch || launch != was;
        turn.pair = pairing->pairs - 1;
        if (!PT_APPEND(&pairing->turns, turn))
            return false;
    }
    pairing->disturbed = lacks_clean_pairs(pairing);
    pairing->scratch =
        calloc(2 * pairing->turns.count + before->samples.count + after->samples.count + 1,
               sizeof *pairing->scratch);
    return pairing->scratch;
}

void pt_pairing_free(struct pt_pairing *pairing)
{
    PT_VEC_FREE(&pairing->turns);
    free(pairing->scratch);
}

static double time_of(const struct pt_pairing *pairing, const struct pt_turn *turn,
                      enum pt_side side, const double *samples_ns)
{
    double *loops_ns = pairing->scratch + 2 * pairing->turns.count;
    size_t count = 0;
    for (size_t i = turn->first[side]; i < turn->end[side]; i++)
        if (is_usable(pairing, side, i))
            loops_ns[count++] = samples_ns[i];
    return pt_typical_time(loops_ns, count);
}

/* The machine's speed changes within a launch too, so only turns that were next to each other are
 * compared. */
void pt_pairing_reduce(const struct pt_pairing *pairing, const double *const samples_ns[PT_SIDES],
                       double *const pairs_ns[PT_SIDES])
{
    double *levels_ns = pairing->scratch, *shifts = levels_ns + pairing->turns.count;
    size_t count = 0, turns = 0;
    PT_EACH (turn, &pairing->turns) {
        const double before_ns = time_of(pairing, turn, PT_BEFORE, samples_ns[PT_BEFORE]);
        const double after_ns = time_of(pairing, turn, PT_AFTER, samples_ns[PT_AFTER]);
        if (!isnan(before_ns + after_ns)) {
            levels_ns[count] = before_ns;
            shifts[count++] = pt_log_ratio(before_ns, after_ns);
        }
        turns++;
        if (!ends_pair(pairing, turn))
            continue;
        count = are_enough(count, turns) ? count : 0;
        const double level_ns = pt_middle_mean(levels_ns, count);
        pairs_ns[PT_BEFORE][turn->pair] = level_ns;
        pairs_ns[PT_AFTER][turn->pair] = (level_ns + 1) * exp(pt_middle_mean(shifts, count)) - 1;
        count = turns = 0;
    }
}
