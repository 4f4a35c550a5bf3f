#include "agent/live/places.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_FUNCTIONS = 6,
};

static const double most_samples = 0.6;

/* All that these call is the driver's. */
static bool is_vulkan(const struct pt_function *function)
{
    return function && (pt_starts_with(function->file, "libvulkan") ||
                        pt_starts_with(function->file, "libVkLayer"));
}

static bool is_apps(const struct pt_function *function)
{
    static const char *const others[] = {
        "[vdso",  "ld-linux",  "libc.so",    "libc++",   "libclang_rt", "libdl.",     "libdrm",
        "libEGL", "libGL",     "libgallium", "libgcc_s", "libLLVM",     "libm.so",    "libpthread",
        "librt.", "libstdc++", "libwayland", "libX11",   "libxcb",      "swrast_dri", "zink_dri"};
    for (size_t i = 0; function && i < PT_COUNT(others); i++)
        if (pt_starts_with(function->file, others[i]))
            return false;
    return function && !is_vulkan(function);
}

/* Lists the app's own frames, innermost first, and returns their number. */
static size_t list_apps(const struct pt_stack_sample *sample, struct pt_function **out)
{
    size_t count = 0;
    for (uint32_t i = 0; i < sample->depth; i++) {
        if (is_vulkan(sample->functions[i]))
            count = 0;
        else if (is_apps(sample->functions[i]))
            out[count++] = sample->functions[i];
    }
    return count;
}

static void weigh_functions(const pt_stack_samples *samples)
{
    struct pt_function *own[PT_STACK_DEPTH];
    PT_EACH (sample, samples)
        for (size_t i = list_apps(sample, own); i-- > 0;)
            *own[i] =
                (struct pt_function){own[i]->name, own[i]->file, .is_named = own[i]->is_named};
    PT_EACH (sample, samples) {
        for (size_t i = list_apps(sample, own); i-- > 0;) {
            own[i]->sampled_ns += own[i]->last_sample == sample ? 0 : sample->time_ns;
            own[i]->last_sample = sample;
        }
    }
}

/* The file of the innermost frame, if that is not the app's. */
static const char *inside_of(const struct pt_stack_sample *sample)
{
    struct pt_function *own[PT_STACK_DEPTH];
    const struct pt_function *innermost = sample->depth ? sample->functions[0] : NULL;
    return !innermost || (list_apps(sample, own) && own[0] == innermost) ? "" : innermost->file;
}

static const char *usual_inside(const pt_stack_samples *samples, uint64_t all_ns)
{
    PT_EACH (sample, samples) {
        const char *inside = inside_of(sample);
        uint64_t time_ns = 0;
        PT_EACH (other, samples)
            time_ns += strcmp(inside_of(other), inside) == 0 ? other->time_ns : 0;
        if (2 * time_ns > all_ns)
            return inside;
    }
    return "";
}

/* A caller is in every sample that its callee is in, so the deepest is the one with the fewest. */
bool pt_place_find(const pt_stack_samples *samples, struct pt_thread_place *out)
{
    struct pt_function *own[PT_STACK_DEPTH], *path[MOST_FUNCTIONS];
    size_t length = 0;
    uint64_t all_ns = 0;
    PT_EACH (sample, samples)
        all_ns += sample->time_ns;
    weigh_functions(samples);
    PT_EACH (sample, samples) {
        const size_t count = list_apps(sample, own);
        for (size_t i = 0; i < count; i++) {
            if ((double)own[i]->sampled_ns < most_samples * (double)all_ns ||
                (length && own[i]->sampled_ns >= path[0]->sampled_ns))
                continue;
            length = PT_MIN(count - i, (size_t)MOST_FUNCTIONS);
            memcpy(path, own + i, length * sizeof(struct pt_function *));
        }
    }
    *out = (struct pt_thread_place){.is_named = length && path[0]->is_named,
                                    .file = strdup(length ? path[0]->file : ""),
                                    .inside = strdup(usual_inside(samples, all_ns)),
                                    .samples = (uint32_t)samples->count};
    if (length && all_ns)
        out->share = (double)path[0]->sampled_ns / (double)all_ns;
    bool ok = out->file && out->inside;
    for (size_t i = 0; i < length; i++)
        ok = ok && pt_strings_add(&out->functions, "%s", path[i]->name);
    return ok;
}
