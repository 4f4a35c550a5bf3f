/* Mesh shaders. A group of the task shader has 32 invocations, and starts three groups of the mesh
 * shader. Each of those has 32 too, and covers the canvas once. */
#include "tests/app/cases/cases.h"

static const uint32_t cover_task[] = {
#include "tests/app/shaders/modern/cover.task.inc"
};
static const uint32_t cover_mesh[] = {
#include "tests/app/shaders/modern/cover.mesh.inc"
};

static VkPipeline pipeline;

/* It leaves meshShaderQueries off, for a layer to turn on. */
static void require(struct app *app)
{
    static VkPhysicalDeviceMeshShaderFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
    extension_require(app, VK_EXT_MESH_SHADER_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, meshShader);
    EXTENSION_REQUIRE_FEATURE(app, features, taskShader);
}

static void setup(struct app *app)
{
    pipeline =
        pipelines_create_graphics(app, &(struct pipelines_config){.task = KIT_SPIRV(cover_task),
                                                                  .mesh = KIT_SPIRV(cover_mesh)});
}

static void draw_meshes(const struct app *app, VkCommandBuffer cmd, uint32_t tasks)
{
    stage_draw(app, cmd, &(struct stage_pass){.pipeline = pipeline, .gain = 1});
    EXTENSION_CALL(app, CmdDrawMeshTasksEXT, cmd, tasks, 1, 1);
}

/* Passes "Mesh" 0, with 2 task groups; and "Mixed" 9, with 1 between draws of 3 and 6 vertices.
 * Each covers the canvas six times. */
static void mesh(struct app *app)
{
    const struct stage_pass pass = {0};
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Mesh");
    stage_begin_rendering(app, cmd, &pass);
    draw_meshes(app, cmd, 2);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);

    stage_begin(app, cmd, "Mixed");
    stage_begin_rendering(app, cmd, &(struct stage_pass){.load = true});
    stage_draw(app, cmd, &(struct stage_pass){.draws = 1});
    draw_meshes(app, cmd, 1);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 2});
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

const struct app_case mesh_cases[] = {
    {.name = "mesh", .require = require, .setup = setup, .frame = mesh},
    {0},
};
