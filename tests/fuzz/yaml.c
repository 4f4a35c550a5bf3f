/* YAML, as a configuration with its keys, colours and presets, and as a budget. */
#include "config/budget.h"
#include "config/load.h"
#include "config/preset.h"
#include "tests/fuzz/fuzz.h"

static void use_configuration(void)
{
    struct pt_error err;
    for (size_t i = 0; pt_config_device_name(i); i++)
        HOLDS(pt_config_device(pt_config_device_name(i), &(struct pt_device_config){0}, &err));
    for (size_t i = 0; pt_preset_name(i); i++) {
        struct pt_request request = {0};
        if (pt_preset_apply(pt_preset_name(i), &request, &err))
            pt_request_finish(&request, PT_KIND_FRAME, &err);
        pt_request_free(&request);
    }
}

bool fuzz_yaml(const uint8_t *data, size_t size)
{
    struct pt_error err = {""};
    struct pt_budget budget = {0};
    const bool configures = pt_config_parse(data, size, "fuzzed.yaml", &err);
    HOLDS(configures || *err.message);
    if (configures)
        use_configuration();
    const bool limits =
        pt_budget_parse(&budget, data, size, "fuzzed.yaml", &err) || budget.frames.over.text;
    pt_budget_free(&budget);
    return configures || limits;
}
