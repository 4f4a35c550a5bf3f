/* The sample's command line. */
#ifndef PT_SAMPLE_OPTIONS_H
#define PT_SAMPLE_OPTIONS_H
#include <stdbool.h>
#include <vulkan/vulkan.h>

/* How many times each pass does its work. */
struct sample_scales {
    uint32_t shadow, scene, bloom, post;
};

/* Something extra, in every so many frames. All zeroes for none. */
struct sample_hitch {
    uint32_t every, amount;
};

struct sample_options {
    struct sample_hitch stall, sleep;          /* in milliseconds */
    struct sample_hitch load, compile, upload; /* in repeats of the scene; in steps; in megabytes */
    struct sample_scales scales;
    uint32_t frames; /* 0: until the window is closed */
    VkExtent2D size;
    bool headless, gl;
};

/* Ends the program after --help, and on a bad command line. */
struct sample_options sample_options_parse(int argc, char **argv);
#endif
