/* An app with queries of its own, which a profiler's queries must not disturb. */
#include <inttypes.h>

#include "tests/app/cases/cases.h"

static VkQueryPool timestamps, occlusion, statistics;

static VkQueryPool create_pool(struct app *app, VkQueryType type, uint32_t count,
                               VkQueryPipelineStatisticFlags counters)
{
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = type,
        .queryCount = count,
        .pipelineStatistics = counters,
    };
    VkQueryPool pool;
    KIT_CHECK(vkCreateQueryPool(app->gpu.device, &info, NULL, &pool));
    KIT_OWN(&app->gpu, QUERY_POOL, pool);
    return pool;
}

static void setup(struct app *app)
{
    timestamps = create_pool(app, VK_QUERY_TYPE_TIMESTAMP, 2, 0);
    occlusion = create_pool(app, VK_QUERY_TYPE_OCCLUSION, 1, 0);
    statistics = create_pool(app, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1,
                             VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT);
}

static uint64_t read_query(const struct app *app, VkQueryPool pool, uint32_t query)
{
    uint64_t value;
    KIT_CHECK(vkGetQueryPoolResults(app->gpu.device, pool, query, 1, sizeof value, &value,
                                    sizeof value,
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    return value;
}

static void check_results(const struct app *app)
{
    read_query(app, timestamps, 0);
    read_query(app, timestamps, 1);
    if (read_query(app, occlusion, 0) == 0)
        kit_exit(KIT_FAILED, "the occlusion query saw no samples");
    uint64_t vertices = read_query(app, statistics, 0);
    if (vertices != 6)
        kit_exit(KIT_FAILED, "the statistics query saw %" PRIu64 " vertices, not 6", vertices);
}

/* One submit, between two timestamps that the host resets: passes "Occlusion" 3, with an occlusion
 * query inside; "Statistics" 6, with a statistics query round it; and "Plain" 9. The results are
 * read after the fence and before the present, and a wrong one ends the app. */
static void own_queries(struct app *app)
{
    vkResetQueryPool(app->gpu.device, timestamps, 0, 2);
    VkCommandBuffer cmd = queues_begin(app);
    vkCmdResetQueryPool(cmd, occlusion, 0, 1);
    vkCmdResetQueryPool(cmd, statistics, 0, 1);
    vkCmdWriteTimestamp(cmd, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps, 0);

    const struct stage_pass first = {.draws = 1};
    stage_begin(app, cmd, "Occlusion");
    stage_begin_rendering(app, cmd, &first);
    vkCmdBeginQuery(cmd, occlusion, 0, 0);
    stage_draw(app, cmd, &first);
    vkCmdEndQuery(cmd, occlusion, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);

    vkCmdBeginQuery(cmd, statistics, 0, 0);
    stage_pass(app, cmd, "Statistics", &(struct stage_pass){.draws = 2});
    vkCmdEndQuery(cmd, statistics, 0);

    stage_pass(app, cmd, "Plain", &(struct stage_pass){.draws = 3});
    vkCmdWriteTimestamp2(cmd, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps, 1);
    submit_last(app, cmd);

    KIT_CHECK(vkWaitForFences(app->gpu.device, 1, &app->frame_fence, VK_TRUE, UINT64_MAX));
    check_results(app);
}

const struct app_case query_cases[] = {
    {.name = "own-queries", .setup = setup, .frame = own_queries, .needs = APP_NEEDS_QUERIES},
    {0},
};
