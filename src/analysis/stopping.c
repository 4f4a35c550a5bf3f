#include "analysis/stopping.h"

/* Of the risk that is left for checkpoints, each takes this part. */
static const double spent = 0.2;

struct pt_checkpoint pt_checkpoint_first(uint32_t pairs)
{
    return (struct pt_checkpoint){pairs, spent * (1 - PT_LAST_RISK_SHARE)};
}

/* Half as many again, and an even number, so that each side has gone first as often. */
struct pt_checkpoint pt_checkpoint_after(struct pt_checkpoint before)
{
    return (struct pt_checkpoint){2 * ((3 * before.pairs + 3) / 4),
                                  before.risk_share * (1 - spent)};
}

static bool is_precise(const struct pt_diff *diff, const struct pt_difference *row,
                       double precision)
{
    const double least_ns = diff->total.times[PT_BEFORE].mean / 5;
    const double time_ns = row->times[PT_BEFORE].mean;
    const double reach = log(row->ratio.high / row->ratio.low) / 2;
    return isnan(row->ratio.value) || reach * time_ns <= precision * fmax(time_ns, least_ns);
}

bool pt_diff_is_precise(const struct pt_diff *diff, double precision)
{
    PT_EACH (row, &diff->stages)
        if (!is_precise(diff, row, precision))
            return false;
    return diff->sound && is_precise(diff, &diff->total, precision);
}

bool pt_diff_has_precise_change(const struct pt_diff *diff, double precision)
{
    PT_EACH (row, &diff->stages)
        if ((row->judgement == PT_FASTER || row->judgement == PT_SLOWER) &&
            !is_precise(diff, row, precision))
            return false;
    return diff->counts[PT_FASTER] || diff->counts[PT_SLOWER];
}
