/* Preloaded into the made-up replay app. The layer that loads RenderDoc for Linux forbids
 * listening, which the layer for Android needs. The test has a network of its own. */
#include <sys/prctl.h>

__attribute__((visibility("default"))) int prctl(int option, ...)
{
    (void)option;
    return 0;
}
