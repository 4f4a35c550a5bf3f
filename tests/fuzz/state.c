/* The small files that the host keeps for itself, by way of the one whose numbers reach a margin.
 */
#include "store/calibration.h"
#include "tests/fuzz/fuzz.h"

#include "base/file.h"

#include <glob.h>
#include <math.h>

bool fuzz_state(const uint8_t *data, size_t size)
{
    const struct pt_machine machine = {.name = "lab"};
    const struct pt_gpu gpu = {.model = "GPU", .driver = "driver", .serial = "1"};
    struct pt_error err;
    struct pt_path cache;
    glob_t files;
    HOLDS(pt_folder_make("kept", &err) && realpath("kept", cache.text));
    setenv("XDG_CACHE_HOME", cache.text, 1);
    pt_calibration_learn(&machine, &gpu, 1);
    HOLDS(glob("kept/passtime/calibration/*", 0, NULL, &files) == 0 && files.gl_pathc == 1);
    HOLDS(pt_file_write(*files.gl_pathv, data, size, &err));
    globfree(&files);
    const struct pt_calibration calibration = pt_calibration_learn(&machine, &gpu, 1);
    HOLDS(calibration.launches >= 1 && isfinite(calibration.spread) && calibration.spread >= 0);
    return calibration.launches > 1;
}
