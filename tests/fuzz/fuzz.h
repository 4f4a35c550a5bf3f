/* The fuzz targets, in one program: $PASSTIME_FUZZ names the one to run. Each takes any bytes, and
 * aborts if something does not hold. They write files in the current folder. */
#ifndef PT_TESTS_FUZZ_H
#define PT_TESTS_FUZZ_H
#include "model/profile.h"

#include <stdio.h>

#define HOLDS(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* X(name, whether its input is MessagePack). A target is true if it took the input as valid. */
#define FUZZ_TARGETS(X)                                                                            \
    X(profile, true)                                                                               \
    X(comparison, true)                                                                            \
    X(container, false)                                                                            \
    X(to_host, true)                                                                               \
    X(to_agent, true)                                                                              \
    X(state, true)                                                                                 \
    X(gfxr, false)                                                                                 \
    X(fdinfo, false)                                                                               \
    X(adb, false)                                                                                  \
    X(gfxinfo, false)                                                                              \
    X(perfetto, false)                                                                             \
    X(surfaces, false)                                                                             \
    X(ring, false)                                                                                 \
    X(texels, false)                                                                               \
    X(counting_shader, false)                                                                      \
    X(spirv, false)                                                                                \
    X(reflection, false)                                                                           \
    X(command, false)                                                                              \
    X(depfile, false)                                                                              \
    X(yaml, false)

#define FUZZ_DECLARATION(name, is_msgpack) bool fuzz_##name(const uint8_t *data, size_t size);
FUZZ_TARGETS(FUZZ_DECLARATION)

struct fuzz_target {
    const char *name;
    bool (*run)(const uint8_t *data, size_t size);
    bool is_msgpack;
};

/* Lists the names and exits, if the variable names none. */
const struct fuzz_target *fuzz_chosen(void);

/* Aborts unless the text is UTF-8 with no control character but line ends. */
void fuzz_check_text(const char *text, size_t size);
/* Makes and checks every report and export that needs no device. */
void fuzz_report(const struct pt_profile *profile);
/* Opens a profile or a comparison in its view, and goes through the view's actions. */
void fuzz_view(const char *path, uint32_t seed);
#endif
