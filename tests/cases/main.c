/* passtime-cases NAME [FRAMES [BMP]]: runs a case for 90 frames or so many, and saves the picture
 * of frame 60. Without a name it lists them. */
#include "agent/sample/kit/flags.h"
#include "tests/cases/cases.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const struct app_case *const tables[] = {presenting_cases, content_cases, lifetime_cases,
                                             thread_cases, completion_cases};
    const uint32_t frames = argc > 2 ? kit_parse_count(argv[2], 1000000000, "the frames") : 90;
    if (argc > 3)
        save_picture_at(&main_window, EVENT_FRAME, argv[3]);
    for (uint32_t i = 0; i < KIT_COUNT(tables); i++) {
        for (const struct app_case *test = tables[i]; test->name; test++) {
            if (argc < 2) {
                puts(test->name);
            } else if (strcmp(argv[1], test->name) == 0) {
                test->run((struct run){frames, test->variant});
                OK(vkDeviceWaitIdle(gpu.device));
                return 0;
            }
        }
    }
    if (argc >= 2)
        kit_exit(KIT_USAGE, "there is no case '%s'", argv[1]);
    return 0;
}
