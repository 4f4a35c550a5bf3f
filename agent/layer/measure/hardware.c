#include "agent/layer/measure/hardware.h"

#include "agent/layer/core/failure.h"
#include "base/clock.h"
#include "base/patterns.h"
#include "wire/rpc.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_PASSES = 16, /* each is one more run of the segment in every loop */
    ID_SIZE = VK_MAX_DESCRIPTION_SIZE + 16,
};

static struct pt_counter kind_of(VkPerformanceCounterUnitKHR unit)
{
    static const struct pt_counter kinds[] = {
        [VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR] = {.type = PT_COUNTER_SUM, .units = "count"},
        [VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR] = {.type = PT_COUNTER_AVG, .units = "%"},
        [VK_PERFORMANCE_COUNTER_UNIT_NANOSECONDS_KHR] = {.type = PT_COUNTER_SUM, .units = "ns"},
        [VK_PERFORMANCE_COUNTER_UNIT_BYTES_KHR] = {.type = PT_COUNTER_SUM, .units = "bytes"},
        [VK_PERFORMANCE_COUNTER_UNIT_BYTES_PER_SECOND_KHR] = {.type = PT_COUNTER_AVG,
                                                              .units = "bytes/s"},
        [VK_PERFORMANCE_COUNTER_UNIT_KELVIN_KHR] = {.type = PT_COUNTER_AVG, .units = "K"},
        [VK_PERFORMANCE_COUNTER_UNIT_WATTS_KHR] = {.type = PT_COUNTER_AVG, .units = "W"},
        [VK_PERFORMANCE_COUNTER_UNIT_VOLTS_KHR] = {.type = PT_COUNTER_AVG, .units = "V"},
        [VK_PERFORMANCE_COUNTER_UNIT_AMPS_KHR] = {.type = PT_COUNTER_AVG, .units = "A"},
        [VK_PERFORMANCE_COUNTER_UNIT_HERTZ_KHR] = {.type = PT_COUNTER_AVG, .units = "Hz"},
        [VK_PERFORMANCE_COUNTER_UNIT_CYCLES_KHR] = {.type = PT_COUNTER_SUM, .units = "cycles"},
    };
    return kinds[unit < PT_COUNT(kinds) ? unit : VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR];
}

/* "hw_" and the name in lower case; a name that an earlier counter has gains a number. */
static void make_id(const VkPerformanceCounterDescriptionKHR *all, uint32_t index, char *id)
{
    size_t length = (size_t)sprintf(id, "hw_");
    for (const char *c = all[index].name; *c; c++) {
        if ((*c >= 'a' && *c <= 'z') || (*c >= '0' && *c <= '9'))
            id[length++] = *c;
        else if (*c >= 'A' && *c <= 'Z')
            id[length++] = (char)(*c - 'A' + 'a');
        else
            id[length++] = '_';
    }
    id[length] = '\0';
    for (uint32_t i = 0; i < index; i++)
        if (strcasecmp(all[i].name, all[index].name) == 0)
            sprintf(id + length, "_%u", index);
}

/* Its place in the device's list, which families share. SIZE_MAX when out of memory. */
static size_t find_or_add(pt_strings *ids, const char *id)
{
    for (size_t i = 0; i < ids->count; i++)
        if (strcmp(ids->items[i], id) == 0)
            return i;
    return pt_strings_add(ids, "%s", id) ? ids->count - 1 : SIZE_MAX;
}

VkQueryPoolPerformanceCreateInfoKHR pt_hardware_pool_info(const struct pt_family_counters *family)
{
    return (VkQueryPoolPerformanceCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR,
        .queueFamilyIndex = family->index,
        .counterIndexCount = (uint32_t)family->counter_indices.count,
        .pCounterIndices = family->counter_indices.items};
}

static bool choose(const struct pt_vk_device *device, struct pt_family_counters *family,
                   uint32_t index, struct pt_hardware_counter counter)
{
    if (counter.known == SIZE_MAX || !PT_APPEND(&family->counter_indices, index))
        return false;
    const VkQueryPoolPerformanceCreateInfoKHR info = pt_hardware_pool_info(family);
    uint32_t passes;
    device->instance->driver->GetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR(
        device->physical, &info, &passes);
    if (passes > MOST_PASSES) {
        family->counter_indices.count--;
        return true;
    }
    family->passes = passes;
    return PT_APPEND(&family->counters, counter);
}

static bool list_family(struct pt_hardware *hardware, const struct pt_job *job,
                        struct pt_family_counters *family, pt_bytes *records)
{
    const struct pt_vk_device *device = hardware->device;
    PFN_vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR list =
        device->instance->driver->EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR;
    uint32_t count = 0;
    if (list(device->physical, family->index, &count, NULL, NULL) < 0 || count == 0)
        return true;
    VkPerformanceCounterKHR *counters = calloc(count, sizeof *counters);
    VkPerformanceCounterDescriptionKHR *texts = calloc(count, sizeof *texts);
    bool ok = counters && texts;
    for (uint32_t i = 0; ok && i < count; i++) {
        counters[i].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_KHR;
        texts[i].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR;
    }
    ok = ok && list(device->physical, family->index, &count, counters, texts) >= 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        char id[ID_SIZE];
        make_id(texts, i, id);
        if (!pt_patterns_choose(&job->counters, id))
            continue;
        struct pt_counter counter = kind_of(counters[i].unit);
        counter.id = id;
        counter.name = texts[i].name;
        counter.description = texts[i].description;
        counter.hardware = true;
        counter.whole_buffer = counters[i].scope == VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_BUFFER_KHR;
        ok = pt_pack_record(records, PT_RECORD(COUNTER, .counter = counter));
        if (ok && counter.whole_buffer == (job->mode == PT_MODE_HARDWARE_BUFFERS))
            ok = choose(device, family, i,
                        (struct pt_hardware_counter){find_or_add(&hardware->ids, id),
                                                     counters[i].storage,
                                                     counter.type == PT_COUNTER_AVG});
    }
    free(counters);
    free(texts);
    return ok;
}

bool pt_hardware_start(struct pt_hardware *hardware, const struct pt_vk_device *device,
                       const struct pt_job *job, pt_bytes *records)
{
    const VkAcquireProfilingLockInfoKHR lock = {
        .sType = VK_STRUCTURE_TYPE_ACQUIRE_PROFILING_LOCK_INFO_KHR, .timeout = 5 * PT_SECOND};
    *hardware = (struct pt_hardware){0};
    if (job->mode < PT_MODE_HARDWARE || !device->offers_counters)
        return true;
    if (device->vk->AcquireProfilingLockKHR(device->handle, &lock) != VK_SUCCESS)
        return pt_fail("the driver did not grant its profiling lock for hardware counters; another "
                       "profiler may hold it, or it may need root");
    hardware->device = device;
    PT_EACH (family, &device->families)
        if (!PT_APPEND(&hardware->families, (struct pt_family_counters){.index = family->index}) ||
            !list_family(hardware, job, PT_LAST(&hardware->families), records))
            return pt_fail("cannot list the driver's hardware counters");
    return true;
}

const struct pt_family_counters *pt_hardware_of(const struct pt_hardware *hardware,
                                                const struct pt_family *family)
{
    static const struct pt_family_counters none;
    return family->index < hardware->families.count ? &hardware->families.items[family->index]
                                                    : &none;
}

void pt_hardware_stop(struct pt_hardware *hardware)
{
    if (hardware->device)
        hardware->device->vk->ReleaseProfilingLockKHR(hardware->device->handle);
    PT_EACH (family, &hardware->families) {
        PT_VEC_FREE(&family->counters);
        PT_VEC_FREE(&family->counter_indices);
    }
    PT_VEC_FREE(&hardware->families);
    pt_strings_free(&hardware->ids);
}

static double decode(VkPerformanceCounterStorageKHR storage, VkPerformanceCounterResultKHR result)
{
    switch (storage) {
    case VK_PERFORMANCE_COUNTER_STORAGE_INT32_KHR:
        return result.int32;
    case VK_PERFORMANCE_COUNTER_STORAGE_INT64_KHR:
        return (double)result.int64;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR:
        return result.uint32;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR:
        return (double)result.uint64;
    case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR:
        return result.float32;
    default:
        return result.float64;
    }
}

/* Adds up the work's queries: a stage has one, and a submit one for each buffer. Returns why that
 * failed, or NULL. */
static const char *add_up(const struct pt_vk_device *device,
                          const struct pt_family_counters *family,
                          const struct pt_work_queries *measured, double *values)
{
    if (measured->lost[PT_QUERY_HARDWARE])
        return measured->lost[PT_QUERY_HARDWARE];
    if (!family->counters.count || !measured->queries.count)
        return "the driver has no such counter for its queue";
    size_t size = family->counters.count * sizeof(VkPerformanceCounterResultKHR);
    VkPerformanceCounterResultKHR *results = malloc(size);
    bool ok = results;
    PT_EACH (counter, &family->counters)
        values[counter->known] = 0;
    PT_EACH (query, &measured->queries) {
        ok = ok && device->vk->GetQueryPoolResults(device->handle, query->pool, query->first, 1,
                                                   size, results, size, 0) == VK_SUCCESS;
        for (size_t i = 0; i < family->counters.count; i++) {
            const struct pt_hardware_counter *counter = &family->counters.items[i];
            /* Averages over buffers cannot be combined without each buffer's time. */
            bool usable = ok && !(counter->is_average && measured->queries.count > 1);
            values[counter->known] += usable ? decode(counter->storage, results[i]) : NAN;
        }
    }
    free(results);
    return ok ? NULL : "the driver gave no result";
}

void pt_hardware_read(const struct pt_hardware *hardware, const struct pt_family *family,
                      const struct pt_work_queries *measured, double *values, const char **reasons)
{
    for (size_t i = 0; i < hardware->ids.count; i++)
        values[i] = NAN;
    const char *failure =
        add_up(hardware->device, pt_hardware_of(hardware, family), measured, values);
    for (size_t i = 0; i < hardware->ids.count; i++)
        if (isnan(values[i]))
            reasons[i] = failure ? failure
                                 : "the queue does not have this counter, or the counter needs "
                                   "more than 16 passes, or it is an average for each command "
                                   "buffer and a submit has several";
}
