#include "agent/layer/measure/pacing.h"

#include "agent/layer/measure/warmup.h"
#include "base/clock.h"

#include <errno.h>

enum {
    WORK_PER_REST = 4,
    MOST_WORK_MS = 50,
    /* Of idling: */
    GPU_COLD_MS = 20, /* after which its clock may have fallen */
    CPU_COLD_MS = 200,
    STALE_MS = 200, /* after which other programs are looked for afresh */
    CLOCK_MS = 5,   /* between readings, since one can take a millisecond */
};

static bool set_up(struct pt_pacing *pacing, const pt_batches *batches,
                   const struct pt_vk_queue *helper)
{
    struct pt_vk_device *device = helper->device;
    const struct pt_vk_queue *computing = pt_family_can(helper->family, VK_QUEUE_COMPUTE_BIT)
                                              ? helper
                                              : pt_device_find_queue(device, VK_QUEUE_COMPUTE_BIT);
    pacing->device = device;
    pacing->clock = pt_clock_open(&device->identity, "");
    pacing->warmup = pt_warmup_new(computing);
    pt_failure_take(); /* the loops can do without it */
    if (!pacing->warmup || device->identity.is_cpu)
        return true;
    bool ok =
        pt_meeting_add(&pacing->meeting, helper) && pt_meeting_add(&pacing->meeting, computing);
    PT_EACH (batch, batches)
        ok = ok && pt_meeting_add(&pacing->meeting, (*batch)->queue);
    return pacing->overlaps = ok;
}

bool pt_pacing_begin(struct pt_pacing *pacing, const pt_batches *batches,
                     const struct pt_vk_queue *helper, struct pt_outcome *out)
{
    const struct pt_gpu_identity *gpu = &helper->device->identity;
    const uint64_t start_ns = pt_now_ns(), idle_ns = start_ns - pacing->ended_ns;
    pacing->clock_readings = 0;
    if (!pacing->device && !set_up(pacing, batches, helper))
        return false;
    if (idle_ns >= STALE_MS * PT_MS) {
        pt_contention_close(pacing->monitor);
        pacing->monitor = pt_contention_open(gpu, "");
    }
    if (idle_ns >= (gpu->is_cpu ? CPU_COLD_MS : GPU_COLD_MS) * PT_MS) {
        pt_warm_up(pacing->warmup, out);
        pt_failure_take();
        out->warmup_ns = pt_now_ns() - start_ns;
    }
    return true;
}

void pt_pacing_read_clock(struct pt_pacing *pacing, struct pt_outcome *out)
{
    struct pt_clock_reading reading;
    if (pacing->clock_readings && pt_now_ns() - pacing->clock_read_ns < CLOCK_MS * PT_MS)
        return;
    pacing->clock_read_ns = pt_now_ns();
    if (!pt_clock_read(pacing->clock, &reading))
        return;
    out->clock_mhz += (reading.mhz - out->clock_mhz) / ++pacing->clock_readings;
    out->clock_low_mhz =
        out->clock_low_mhz > 0 ? PT_MIN(out->clock_low_mhz, reading.mhz) : reading.mhz;
    out->clock_high_mhz = PT_MAX(out->clock_high_mhz, reading.mhz);
    out->clock_top_mhz = reading.top_mhz;
    out->clock_source = reading.source;
}

void pt_pacing_make_up_for(struct pt_pacing *pacing, uint64_t rests_ns)
{
    const uint64_t end_ns = pt_now_ns() + PT_MIN(WORK_PER_REST * rests_ns, MOST_WORK_MS * PT_MS);
    while (pacing->overlaps && pt_now_ns() < end_ns) {
        pt_warmup_fill(pacing->warmup);
        pt_warmup_calibration_ns(pacing->warmup, false);
    }
}

void pt_pacing_rest(uint64_t rest_ns)
{
    struct timespec left = {(time_t)(rest_ns / PT_SECOND), (long)(rest_ns % PT_SECOND)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

void pt_pacing_end(struct pt_pacing *pacing, struct pt_outcome *out)
{
    pt_warmup_account(pacing->warmup, out);
    pacing->ended_ns = pt_now_ns();
}

void pt_pacing_free(struct pt_pacing *pacing)
{
    if (pacing->device)
        pt_internal_drain(pacing->device);
    pt_warmup_free(pacing->warmup);
    pt_meeting_free(&pacing->meeting);
    pt_contention_close(pacing->monitor);
    pt_clock_close(pacing->clock);
    *pacing = (struct pt_pacing){0};
}
