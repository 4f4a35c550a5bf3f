#include "agent/android/kit.h"

#include "agent/android/layers.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "base/process.h"

#include <string.h>

bool pt_kit_find(const char *name, struct pt_path *out, struct pt_error *err)
{
    static const struct pt_build_target targets[] = PT_ANDROID_TARGETS;
    for (const struct pt_build_target *target = targets; target < targets + PT_COUNT(targets);
         target++)
        if (strcmp(target->machine, pt_phone.abi) == 0)
            return pt_locate_own(pt_path_of("%s/%s", target->folder, name).text, out, err) ||
                   PT_FAIL(
                       err,
                       "passtime's kit for Android is missing, or lacks %s; in passtime's source, "
                       "run `./quickstart android %s`, which needs the NDK",
                       name, pt_phone.abi);
    return PT_FAIL(err, "passtime's layer needs a 64-bit device, and this one's ABI is %s",
                   pt_phone.abi);
}

static bool install_sample(const char *layer, struct pt_path *folder, struct pt_error *err)
{
    static unsigned installed_round = UINT_MAX;
    struct pt_path sample;
    *folder = pt_phone_path("");
    if (installed_round == pt_undo_round())
        return true;
    const bool ok =
        pt_kit_find(PT_SAMPLE_FILE, &sample, err) && pt_outside_push(layer, PT_LAYER_FILE, err) &&
        pt_outside_push(sample.text, PT_SAMPLE_FILE, err) &&
        pt_phone_do(err, "chmod 700 %s", pt_quoted(pt_phone_path(PT_SAMPLE_FILE).text).text);
    installed_round = ok ? pt_undo_round() : UINT_MAX;
    return ok;
}

/* The loader looks in the app's folder itself, and in none below it. */
static bool install_in(const struct pt_package *app, const char *layer, struct pt_path *folder,
                       struct pt_error *err)
{
    const struct pt_path removal = pt_path_of("run-as %s rm -f " PT_LAYER_FILE, app->name);
    return pt_inside_prepare(app, folder, err) &&
           (pt_undo_has_note(removal.text) || (pt_undo_note(err, "%s", removal.text) &&
                                               pt_inside_push(app, layer, PT_LAYER_FILE, err)));
}

bool pt_kit_install(const struct pt_package *app, struct pt_path *folder, struct pt_error *err)
{
    struct pt_path layer;
    return pt_kit_find(PT_LAYER_FILE, &layer, err) &&
           (app ? install_in(app, layer.text, folder, err)
                : install_sample(layer.text, folder, err));
}
