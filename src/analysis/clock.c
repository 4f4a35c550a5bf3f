#include "analysis/clock.h"

/* A GPU under load stays a little below its highest boost. */
static const double most_swing = 0.05, least_of_top = 0.85;

void pt_clock_range_add(struct pt_clock_range *range, const struct pt_outcome *outcome)
{
    range->unsettled |= outcome->warmup_unsettled;
    if (!(outcome->clock_low_mhz > 0))
        return;
    range->low_mhz = range->low_mhz > 0 ? PT_MIN(range->low_mhz, outcome->clock_low_mhz)
                                        : outcome->clock_low_mhz;
    range->high_mhz = PT_MAX(range->high_mhz, outcome->clock_high_mhz);
    range->top_mhz = PT_MAX(range->top_mhz, outcome->clock_top_mhz);
    range->source = outcome->clock_source;
}

/* No text of a profile goes into a command, since a profile may be from anyone. */
static void add_command(const struct pt_clock_range *range, struct pt_error *out)
{
    static const struct {
        const char *value, *file; /* with no value, the clock */
    } locks[] = {
        [PT_CLOCK_AMDGPU] = {"profile_peak", "drm/card?/device/power_dpm_force_performance_level"},
        [PT_CLOCK_I915] = {NULL, "drm/card?/gt_min_freq_mhz"},
        [PT_CLOCK_XE] = {NULL, "drm/card?/device/tile0/gt0/freq0/min_freq"},
        [PT_CLOCK_DEVFREQ] = {"performance", "devfreq/*gpu/governor"},
        [PT_CLOCK_KGSL] = {"performance", "kgsl/kgsl-3d0/devfreq/governor"},
    };
    const double mhz = range->top_mhz > 0 ? range->top_mhz : range->high_mhz;
    if (range->source == PT_CLOCK_UNKNOWN)
        return;
    pt_error_append(out, " To lock it, run this on the device: ");
    /* A clock that it has held all along is one that it can hold. */
    if (range->source == PT_CLOCK_NVML)
        pt_error_append(out, "sudo nvidia-smi --lock-gpu-clocks=%.0f",
                        range->low_mhz >= least_of_top * mhz ? range->low_mhz
                                                             : least_of_top * mhz + 15);
    else if (locks[range->source].value)
        pt_error_append(out, "echo %s | sudo tee /sys/class/%s", locks[range->source].value,
                        locks[range->source].file);
    else
        pt_error_append(out, "echo %.0f | sudo tee /sys/class/%s", mhz, locks[range->source].file);
}

bool pt_clock_range_warns(const struct pt_clock_range *range, struct pt_error *out)
{
    if (range->high_mhz - range->low_mhz > most_swing * range->high_mhz)
        pt_error_set(out,
                     "The GPU's clock was not steady: it went between %.0f and %.0f MHz, and the "
                     "times with it.",
                     range->low_mhz, range->high_mhz);
    else if (range->high_mhz > 0 && range->high_mhz < least_of_top * range->top_mhz)
        pt_error_set(
            out,
            "The GPU's clock was not at its top: %.0f of %.0f MHz, so the frame can run faster.",
            range->high_mhz, range->top_mhz);
    else if (range->unsettled)
        pt_error_set(
            out, "The GPU's clock was not steady: its speed still rose when the warm-up ended.");
    else
        return false;
    add_command(range, out);
    return true;
}
