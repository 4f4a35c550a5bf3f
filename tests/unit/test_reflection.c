/* What the layer reads from a real shader, uses.comp, about its descriptors. */
#include "agent/layer/measure/image_uses.h"
#include "tests/support/unit.h"

static const uint32_t code[] = {
#include "tests/unit/uses.comp.inc"
};

static void require_use(const struct pt_known_pipeline *pipeline, uint32_t set,
                        struct pt_descriptor descriptor, struct pt_descriptor_use expected)
{
    struct pt_map reflections = {0};
    const struct pt_descriptor_use use =
        pt_descriptor_use(&reflections, pipeline, set, &descriptor);
    REQUIRE(use.reads == expected.reads && use.writes == expected.writes);
    assert_string_equal(use.name, expected.name);
    pt_reflections_free(&reflections);
}

#define USE(...) ((struct pt_descriptor_use){__VA_ARGS__})
#define SAMPLED(number, ...) ((struct pt_descriptor){.binding = (number), __VA_ARGS__})
#define STORAGE(number) ((struct pt_descriptor){.binding = (number), .is_storage = true})

TEST(only_what_the_code_does_counts)
{
    struct pt_module *module =
        pt_module_adopt(&(VkShaderModuleCreateInfo){.codeSize = sizeof code, .pCode = code});
    struct pt_known_pipeline library = {.modules = {&module, 1, 0}}, *linked = &library;
    const struct pt_known_pipeline *pipeline =
        &(struct pt_known_pipeline){.libraries = {&linked, 1, 0}};
    require_use(pipeline, 0, SAMPLED(0, .element = 0), USE(true, false, "sampled"));
    require_use(pipeline, 0, SAMPLED(1, .element = 0), USE(false, false, ""));
    require_use(pipeline, 0, SAMPLED(2, .element = 1, .may_run_on = true),
                USE(true, false, "pair"));
    require_use(pipeline, 2, SAMPLED(5, .element = 0), USE(true, false, "passed"));
    require_use(pipeline, 3, SAMPLED(0, .element = 0), USE(false, false, ""));
    require_use(pipeline, 1, STORAGE(0), USE(true, false, "loaded"));
    require_use(pipeline, 1, STORAGE(1), USE(false, true, "stored"));
    require_use(pipeline, 1, STORAGE(2), USE(true, true, "counted"));
    require_use(pipeline, 1, STORAGE(3), USE(false, false, ""));
    /* The second descriptor of a write to binding 1 lies in binding 2. */
    require_use(pipeline, 0, SAMPLED(1, .element = 1, .may_run_on = true), USE(true, false, ""));

    module = NULL;
    require_use(pipeline, 1, STORAGE(3), USE(true, true, ""));
    require_use(NULL, 0, SAMPLED(1, .element = 0), USE(true, false, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_the_code_does_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
