#include "agent/sample/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "agent/sample/kit/fail.h"
#include "agent/sample/kit/flags.h"

enum {
    MAX_SCALE = 64,
    MAX_SIDE = 4096, /* the largest image that every Vulkan device can make */
};

static const char help[] =
    "Usage: passtime-sample [FLAGS]\n"
    "Draws an animated scene in five labelled stages: Shadow, Scene, Bloom, Post and Copy.\n"
    "\n"
    "  --scale PASS=N  do the work of PASS (shadow, scene, bloom or post) N times, from 1 to 64;\n"
    "                  the picture stays the same. Repeat the flag for several passes\n"
    "  --stall N=MS    keep the CPU busy for MS milliseconds in every Nth frame\n"
    "  --load N=TIMES  do the work of the scene TIMES over in every Nth frame\n"
    "  --sleep N=MS    sleep for MS milliseconds in every Nth frame\n"
    "  --upload N=MB   upload MB megabytes in every Nth frame\n"
    "  --compile N=STEPS  create three new pipelines of STEPS steps in every Nth frame\n"
    "  --frames N      exit after N frames (default: run until closed)\n"
    "  --size WxH      the size in pixels, up to 4096x4096 (default: 640x360)\n"
    "  --headless      open no window, even if DISPLAY is set\n"
    "  --gl            draw only a green triangle, with OpenGL ES in a window\n"
    "  --help          print this and exit\n";

/* Returns what follows the first `separator`, and the length of what comes before it. */
static const char *split(const char *text, char separator, const char *form, size_t *head_length)
{
    const char *found = strchr(text, separator);
    if (!found)
        kit_exit(KIT_USAGE, "expected %s, not '%s'", form, text);
    *head_length = (size_t)(found - text);
    return found + 1;
}

static void parse_scale(const char *text, struct sample_scales *scales)
{
    const struct {
        const char *name;
        uint32_t *scale;
    } passes[] = {
        {"shadow", &scales->shadow},
        {"scene", &scales->scene},
        {"bloom", &scales->bloom},
        {"post", &scales->post},
    };
    size_t length;
    const char *number = split(text, '=', "--scale PASS=N", &length);
    for (uint32_t i = 0; i < KIT_COUNT(passes); i++) {
        if (strlen(passes[i].name) == length && strncmp(passes[i].name, text, length) == 0) {
            *passes[i].scale = kit_parse_count(number, MAX_SCALE, "the scale");
            return;
        }
    }
    kit_exit(KIT_USAGE, "cannot scale '%.*s': the passes are shadow, scene, bloom and post",
             (int)length, text);
}

static struct sample_hitch parse_hitch(const char *text, const char *form, uint32_t most)
{
    size_t length;
    const char *amount = split(text, '=', form, &length);
    char *every = memcpy(kit_calloc(length + 1, 1), text, length);
    struct sample_hitch hitch = {kit_parse_count(every, UINT32_MAX, "N"),
                                 kit_parse_count(amount, most, "the amount")};
    free(every);
    return hitch;
}

static VkExtent2D parse_size(const char *text)
{
    size_t length;
    const char *height = split(text, 'x', "--size WxH", &length);
    char *width = memcpy(kit_calloc(length + 1, 1), text, length);
    VkExtent2D size;
    size.width = kit_parse_count(width, MAX_SIDE, "the width");
    size.height = kit_parse_count(height, MAX_SIDE, "the height");
    free(width);
    return size;
}

struct sample_options sample_options_parse(int argc, char **argv)
{
    enum {
        SCALE = 1,
        STALL,
        LOAD,
        SLEEP,
        UPLOAD,
        COMPILE,
        FRAMES,
        SIZE,
        HEADLESS,
        GL,
        HELP
    };
    static const struct option flags[] = {
        {"scale", required_argument, NULL, SCALE},   {"stall", required_argument, NULL, STALL},
        {"load", required_argument, NULL, LOAD},     {"sleep", required_argument, NULL, SLEEP},
        {"upload", required_argument, NULL, UPLOAD}, {"compile", required_argument, NULL, COMPILE},
        {"frames", required_argument, NULL, FRAMES}, {"size", required_argument, NULL, SIZE},
        {"headless", no_argument, NULL, HEADLESS},   {"gl", no_argument, NULL, GL},
        {"help", no_argument, NULL, HELP},           {0},
    };
    struct sample_options options = {.scales = {1, 1, 1, 1}, .size = {640, 360}};
    for (int flag; (flag = kit_next_flag(argc, argv, flags)) != -1;) {
        switch (flag) {
        case SCALE:
            parse_scale(optarg, &options.scales);
            break;
        case STALL:
            options.stall = parse_hitch(optarg, "--stall N=MS", 10000);
            break;
        case LOAD:
            options.load = parse_hitch(optarg, "--load N=TIMES", MAX_SCALE);
            break;
        case SLEEP:
            options.sleep = parse_hitch(optarg, "--sleep N=MS", 10000);
            break;
        case UPLOAD:
            options.upload = parse_hitch(optarg, "--upload N=MB", 1000);
            break;
        case COMPILE:
            options.compile = parse_hitch(optarg, "--compile N=STEPS", 10000);
            break;
        case FRAMES:
            options.frames = kit_parse_count(optarg, UINT32_MAX, "the number of frames");
            break;
        case SIZE:
            options.size = parse_size(optarg);
            break;
        case HEADLESS:
            options.headless = true;
            break;
        case GL:
            options.gl = true;
            break;
        case HELP:
            fputs(help, stdout);
            exit(EXIT_SUCCESS);
        }
    }
    if (optind < argc)
        kit_exit(KIT_USAGE, "unexpected argument '%s'", argv[optind]);
    if (options.gl && options.headless)
        kit_exit(KIT_USAGE, "--gl needs a window, so it does not go with --headless");
    return options;
}
