#include "agent/app/opengl.h"

#include "agent/app/gpus.h"
#include "agent/app/layers.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ANGLE_FOLDER "the folder that holds ANGLE's libEGL.so and libGLESv2.so"

static bool add_zink(const struct pt_target *target, pt_strings *env, struct pt_error *err)
{
    const struct pt_gpu *gpu;
    if (!pt_gpu_chosen(&gpu, err))
        return false;
    /* Zink takes a CPU driver only when asked to. */
    bool on_cpu = gpu ? gpu->is_cpu
                      : !pt_machine_has_gpu() ||
                            strstr(pt_target_variable(target, "VK_DRIVER_FILES"), "lvp") ||
                            strstr(pt_target_variable(target, "VK_ICD_FILENAMES"), "lvp");
    /* glvnd would ask NVIDIA's EGL first. */
    const char *mesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    return (pt_strings_add(env, "MESA_LOADER_DRIVER_OVERRIDE=zink") &&
            pt_strings_add(env, "GALLIUM_DRIVER=zink") &&
            pt_strings_add(env, "__GLX_VENDOR_LIBRARY_NAME=mesa") &&
            (access(mesa, R_OK) != 0 ||
             *pt_target_variable(target, "__EGL_VENDOR_LIBRARY_FILENAMES") ||
             pt_strings_add(env, "__EGL_VENDOR_LIBRARY_FILENAMES=%s", mesa)) &&
            (!on_cpu || pt_strings_add(env, "LIBGL_ALWAYS_SOFTWARE=1"))) ||
           PT_FAIL_MEMORY(err);
}

/* The system's folder has libraries of the same names, which never read this variable. */
static bool check_angle(const char *folder, struct pt_error *err)
{
    static const char mark[] = "ANGLE_DEFAULT_PLATFORM";
    if (!*folder)
        return PT_FAIL(err, "--gl angle needs " ANGLE_FOLDER
                            "; give it as --gl angle:FOLDER, or in the configuration");
    FILE *library = access(pt_path_of("%s/libEGL.so", folder).text, R_OK) == 0
                        ? fopen(pt_path_of("%s/libGLESv2.so", folder).text, "rbe")
                        : NULL;
    if (!library)
        return PT_FAIL(err, "there is no ANGLE build in %s (%s); name " ANGLE_FOLDER, folder,
                       strerror(errno));
    bool found = false;
    char *text = NULL;
    size_t size = 0;
    while (!found && getdelim(&text, &size, '\0', library) > 0)
        found = strstr(text, mark);
    free(text);
    fclose(library);
    return found ||
           PT_FAIL(err, "the libGLESv2.so in %s is not ANGLE's; name " ANGLE_FOLDER, folder);
}

/* Apps ask for the libraries by names with versions, which a build of ANGLE lacks. A folder of
 * links also keeps whatever else lies beside them out of the app's reach. */
static bool add_angle(const struct pt_target *target, pt_strings *env, struct pt_error *err)
{
    static const struct {
        const char *name, *file;
    } links[] = {
        {"libEGL.so", "libEGL.so"},           {"libEGL.so.1", "libEGL.so"},
        {"libGLESv2.so", "libGLESv2.so"},     {"libGLESv2.so.2", "libGLESv2.so"},
        {"libvulkan.so.1", "libvulkan.so.1"}, /* some builds take no loader but their own */
    };
    const char *work = pt_work_folder(err);
    const char *build = *target->angle ? target->angle : pt_agent_setup()->angle;
    if (!work || !check_angle(build, err))
        return false;
    struct pt_path folder = pt_path_of("%s/angle", work), file;
    pt_folder_remove(folder.text);
    if (!pt_folder_make(folder.text, err))
        return false;
    for (size_t i = 0; i < PT_COUNT(links); i++)
        if (realpath(pt_path_of("%s/%s", build, links[i].file).text, file.text) &&
            symlink(file.text, pt_path_of("%s/%s", folder.text, links[i].name).text) != 0)
            return PT_FAIL_ERRNO(err, "cannot make a link in %s", folder.text);
    const char *rest = pt_target_variable(target, "LD_LIBRARY_PATH");
    return (pt_strings_add(env, "LD_LIBRARY_PATH=%s%s%s", folder.text, *rest ? ":" : "", rest) &&
            pt_strings_add(env, "ANGLE_DEFAULT_PLATFORM=vulkan") &&
            /* SDL would use GLX, and so pass ANGLE by. */
            pt_strings_add(env, "SDL_OPENGL_ES_DRIVER=1")) ||
           PT_FAIL_MEMORY(err);
}

bool pt_env_for_opengl(const struct pt_target *target, pt_strings *env, struct pt_error *err)
{
    if (target->gl == PT_GL_NONE)
        return true;
    return target->gl == PT_GL_ZINK ? add_zink(target, env, err) : add_angle(target, env, err);
}
