/* What the host and the device's telemetry must agree on. */
#ifndef PT_WIRE_CONTENTION_H
#define PT_WIRE_CONTENTION_H

/* Another program that takes less of the device than this moves a sample by less than noise. The
 * host drops samples by it, and the layer measures for long enough to resolve it. */
#define PT_CONTENTION_LIMIT 0.03

/* What tells a GPU's clock, and so how it is locked. */
enum pt_clock_source {
    PT_CLOCK_UNKNOWN,
    PT_CLOCK_AMDGPU,
    PT_CLOCK_I915,
    PT_CLOCK_XE,
    PT_CLOCK_DEVFREQ,
    PT_CLOCK_KGSL,
    PT_CLOCK_NVML,
};
#endif
