#include "agent/layer/measure/executables.h"

#include "agent/layer/core/output.h"
#include "agent/layer/measure/substitutes.h"
#include "wire/rpc.h"

enum {
    MOST_EXECUTABLES = 16,
    MOST_STATISTICS = 256,
    MOST_LISTINGS = 6,
    MOST_LISTING_BYTES = 2 << 20, /* so that a record fits in a message */
};

/* One executable of a pipeline that was made with the capture flags. */
struct query {
    const struct pt_vk_device *device;
    VkPipelineExecutableInfoKHR info;
    struct pt_arena arena;
    struct pt_executable out; /* it points into the arena */
};

static void *take_zeroed(struct query *query, size_t size)
{
    void *taken = pt_arena_take(&query->arena, size + 1);
    return PT_ALLOCATED(taken) ? memset(taken, 0, size) : NULL;
}

/* VK_INCOMPLETE only says that one of our limits was met. */
static bool answered(VkResult result, const char *command)
{
    return result == VK_INCOMPLETE || pt_check_result(result, command);
}

static struct pt_statistic statistic_of(VkPipelineExecutableStatisticKHR *given)
{
    struct pt_statistic statistic = {given->name, given->description, .bits = given->value.u64};
    switch (given->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        statistic.type = PT_STATISTIC_BOOL;
        statistic.bits = given->value.b32 != 0;
        break;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        statistic.type = PT_STATISTIC_SIGNED;
        break;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR:
        statistic.type = PT_STATISTIC_FLOAT;
        break;
    default:
        statistic.type = PT_STATISTIC_UNSIGNED;
    }
    return statistic;
}

static bool read_statistics(struct query *query)
{
    const struct pt_vk_device *device = query->device;
    uint32_t count = MOST_STATISTICS;
    VkPipelineExecutableStatisticKHR *given = take_zeroed(query, count * sizeof *given);
    struct pt_statistic *statistics = take_zeroed(query, count * sizeof *statistics);
    for (uint32_t i = 0; given && i < count; i++)
        given[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    if (!given || !statistics ||
        !answered(device->vk->GetPipelineExecutableStatisticsKHR(device->handle, &query->info,
                                                                 &count, given),
                  "vkGetPipelineExecutableStatisticsKHR"))
        return false;
    for (uint32_t i = 0; i < count; i++)
        statistics[i] = statistic_of(&given[i]);
    query->out.statistics.items = statistics;
    query->out.statistics.count = count;
    return true;
}

static bool ask_for_listings(const struct query *query, uint32_t *count,
                             VkPipelineExecutableInternalRepresentationKHR *given)
{
    const struct pt_vk_device *device = query->device;
    return answered(device->vk->GetPipelineExecutableInternalRepresentationsKHR(
                        device->handle, &query->info, count, given),
                    "vkGetPipelineExecutableInternalRepresentationsKHR");
}

static bool read_listings(struct query *query)
{
    uint32_t count = MOST_LISTINGS;
    VkPipelineExecutableInternalRepresentationKHR *given =
        take_zeroed(query, count * sizeof *given);
    struct pt_listing *listings = take_zeroed(query, count * sizeof *listings);
    for (uint32_t i = 0; given && i < count; i++)
        given[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
    if (!given || !listings || !ask_for_listings(query, &count, given))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!(given[i].pData = take_zeroed(query, given[i].dataSize + 1)))
            return false;
    if (!ask_for_listings(query, &count, given))
        return false;
    query->out.listings.items = listings;
    for (uint32_t i = 0; i < count; i++) {
        char *text = given[i].pData;
        const bool is_cut = strlen(text) > MOST_LISTING_BYTES;
        if (is_cut)
            text[MOST_LISTING_BYTES] = '\0';
        if (given[i].isText)
            listings[query->out.listings.count++] =
                (struct pt_listing){given[i].name, text, is_cut};
    }
    return true;
}

static bool pack_one(struct query *query, VkPipelineExecutablePropertiesKHR *properties,
                     pt_bytes *out)
{
    char *stages[32];
    query->out.name = properties->name;
    query->out.stages.items = stages;
    for (uint32_t bit = 0; bit < PT_COUNT(stages); bit++)
        if (properties->stages >> bit & 1)
            stages[query->out.stages.count++] = (char *)pt_shader_stage_name(1U << bit);
    return read_statistics(query) && read_listings(query) &&
           PT_ALLOCATED(pt_pack_record(out, PT_RECORD(EXECUTABLE, .executable = query->out)));
}

static bool pack_all(const struct pt_vk_device *device, VkPipeline handle, uint32_t number,
                     pt_bytes *out)
{
    const VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = handle};
    VkPipelineExecutablePropertiesKHR properties[MOST_EXECUTABLES] = {0};
    uint32_t count = MOST_EXECUTABLES;
    for (uint32_t i = 0; i < count; i++)
        properties[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
    bool ok = answered(device->vk->GetPipelineExecutablePropertiesKHR(device->handle, &info, &count,
                                                                      properties),
                       "vkGetPipelineExecutablePropertiesKHR") &&
              (count || pt_fail("the driver lists no code for this pipeline"));
    for (uint32_t i = 0; ok && i < count; i++) {
        struct query query = {device,
                              {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, handle, i},
                              .out.pipeline = number};
        ok = pack_one(&query, &properties[i], out);
        pt_arena_free(&query.arena);
    }
    return ok;
}

static const struct pt_known_pipeline *find(const struct pt_handle_table *table,
                                            struct pt_numbered wanted)
{
    struct pt_table_cursor cursor = {0};
    for (const struct pt_known_pipeline *known; (known = pt_table_next(table, &cursor));)
        if (known->numbered.frame == wanted.frame && known->numbered.number == wanted.number)
            return known;
    return NULL;
}

static bool compile(const struct pt_vk_device *device, struct pt_numbered pipeline,
                    const struct pt_job *job, pt_bytes *out)
{
    if (!device)
        return pt_fail("the app had to go on before the frame's end, so no device is held");
    if (device->no_executables_because)
        return pt_fail("%s", device->no_executables_because);
    if (find(&device->objects->shader_sets, pipeline))
        return pt_fail("Vulkan gives them only for pipelines, and these are shader objects");
    const struct pt_known_pipeline *known = find(&device->objects->pipelines, pipeline);
    if (!known)
        return pt_fail("the app has destroyed the pipeline, or uses it on another device");
    pt_substitutes made = {0};
    VkPipeline handle;
    pt_output_heartbeat();
    const bool ok = pt_substitute_with_capture(&made, device, job, known, &handle) &&
                    pack_all(device, handle, pipeline.number, out);
    pt_substitutes_free(&made, device);
    return ok;
}

bool pt_executables_pack(const struct pt_vk_device *device, struct pt_numbered pipeline,
                         const struct pt_job *job, pt_bytes *out)
{
    const size_t before = out->count;
    if (compile(device, pipeline, job, out))
        return true;
    out->count = before;
    const struct pt_executable absent = {pipeline.number,
                                         .absent_because = (char *)pt_failure_take()};
    return pt_pack_record(out, PT_RECORD(EXECUTABLE, .executable = absent));
}
