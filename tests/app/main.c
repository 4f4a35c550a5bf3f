/* passtime-testapp: Vulkan that is awkward for a profiler, one case a run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent/sample/kit/flags.h"
#include "tests/app/cases/cases.h"

enum {
    MAX_COUNT = 1000000
};

static const char help[] =
    "Usage: passtime-testapp [FLAGS] CASE\n"
    "Draws the frames of one test case. Exits with 77 if the GPU cannot run it.\n"
    "\n"
    "  --list      print the cases and exit\n"
    "  --frames N  exit after N frames (default: run until closed)\n"
    "  --count N   the passes of 'many' (default: 200) or 'crowd' (default: 500), the MiB of\n"
    "              'big' (default: 64), or the draws of 'scaled' (default: 10)\n"
    "  --headless  open no window, even if DISPLAY is set\n"
    "  --help      print this and exit\n";

static const struct app_case *const tables[] = {
    entry_point_cases, label_cases,     structure_cases,     wait_cases,       query_cases,
    layout_cases,      drift_cases,     load_cases,          failure_cases,    mapped_cases,
    cause_cases,       scale_cases,     picture_cases,       ownership_cases,  address_cases,
    descriptor_cases,  generated_cases, host_copy_cases,     local_read_cases, mesh_cases,
    micromap_cases,    ray_cases,       shader_object_cases,
};

static void list_cases(void)
{
    for (uint32_t i = 0; i < KIT_COUNT(tables); i++)
        for (const struct app_case *test = tables[i]; test->name; test++)
            puts(test->name);
}

static const struct app_case *find_case(const char *name)
{
    for (uint32_t i = 0; i < KIT_COUNT(tables); i++)
        for (const struct app_case *test = tables[i]; test->name; test++)
            if (strcmp(test->name, name) == 0)
                return test;
    kit_exit(KIT_USAGE, "there is no case '%s'; --list prints them", name);
}

int main(int argc, char **argv)
{
    enum {
        LIST = 1,
        FRAMES,
        COUNT,
        HEADLESS,
        HELP
    };
    static const struct option flags[] = {
        {"list", no_argument, NULL, LIST},         {"frames", required_argument, NULL, FRAMES},
        {"count", required_argument, NULL, COUNT}, {"headless", no_argument, NULL, HEADLESS},
        {"help", no_argument, NULL, HELP},         {0},
    };
    struct app_options options = {0};
    for (int flag; (flag = kit_next_flag(argc, argv, flags)) != -1;) {
        switch (flag) {
        case LIST:
            list_cases();
            return EXIT_SUCCESS;
        case FRAMES:
            options.frames = kit_parse_count(optarg, UINT32_MAX, "the number of frames");
            break;
        case COUNT:
            options.count = kit_parse_count(optarg, MAX_COUNT, "the count");
            break;
        case HEADLESS:
            options.headless = true;
            break;
        case HELP:
            fputs(help, stdout);
            return EXIT_SUCCESS;
        }
    }
    if (argc - optind != 1)
        kit_exit(KIT_USAGE, "name exactly one case");
    options.test = find_case(argv[optind]);
    if (options.count == 0)
        options.count = options.test->default_count;
    else if (options.test->default_count == 0)
        kit_exit(KIT_USAGE, "the case '%s' takes no --count", options.test->name);
    app_run(&options);
    return EXIT_SUCCESS;
}
