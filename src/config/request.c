#include "config/request.h"

#include "config/config.h"

const char *pt_request_device(const struct pt_request *request)
{
    return request->settings.device ? request->settings.device : pt_config()->default_device;
}

bool pt_request_may_be_android(const struct pt_request *request)
{
    struct pt_device_config device;
    return pt_config_device(pt_request_device(request), &device, &(struct pt_error){""}) &&
           pt_config_route(device.address).serial;
}

bool pt_request_check(const struct pt_request *request, struct pt_error *err)
{
    const struct pt_settings *settings = &request->settings;
    const struct pt_target *target = &settings->target;
    bool about_app = target->argv.count || target->sample || target->gl != PT_GL_NONE ||
                     target->window || target->cwd || target->process || target->manual ||
                     target->after_s > 0 || target->for_renderdoc;
    if ((target->frame > 0) + target->manual + (target->after_s > 0) + (target->submits.first > 0) >
        1)
        return PT_FAIL(err, "give only one of --frame, --after, --manual and --submits");
    if (target->capture && about_app)
        return PT_FAIL(err, "--capture runs no app, so it goes with no app and no option for one");
    if (target->capture && settings->no_capture)
        return PT_FAIL(err, "give --capture or --no-capture, but not both");
    if (target->window && target->submits.first)
        return PT_FAIL(err, "--window says whose frames to count, and --submits counts none");
    if (settings->launches > 1 && target->manual)
        return PT_FAIL(err, "--launches needs a frame that it can find again, so not --manual");
    if (settings->loops && settings->loops < settings->launches)
        return PT_FAIL(err, "--loops %u is too few to share among %u launches", settings->loops,
                       settings->launches);
    return true;
}

bool pt_request_finish(struct pt_request *request, enum pt_profile_kind kind, struct pt_error *err)
{
    struct pt_settings *settings = &request->settings;
    struct pt_target *target = &settings->target;
    settings->device = (char *)pt_request_device(request);
    settings->kind = kind;
    target->thumbnails = !request->no_thumbnails &&
                         (kind == PT_KIND_LIVE || (kind == PT_KIND_FRAME && target->manual));
    if (kind == PT_KIND_FRAME)
        return pt_request_check(request, err) &&
               (target->capture || pt_target_has_app(target) ||
                PT_FAIL(err, "name an app (passtime frame -- vkcube), --sample or --capture FILE"));
    target->live = true;
    target->duration_s = request->duration_s;
    target->manual =
        kind == PT_KIND_LIVE ? request->armed || request->capture_over_ns : request->begins_at_key;
    settings->no_capture |= kind == PT_KIND_SYSTEM || !target->manual;
    settings->launches = 0;
    target->frame = 0;
    target->after_s = 0;
    target->submits = (struct pt_submits){0};
    return !target->capture ||
           PT_FAIL(err, "the preset names a capture file, which only `passtime frame` can profile");
}

void pt_request_free(struct pt_request *request)
{
    pt_strings_free(&request->settings.target.argv);
    pt_strings_free(&request->settings.target.env);
    pt_strings_free(&request->settings.target.tracks);
    pt_strings_free(&request->settings.counters);
    pt_strings_free(&request->commands);
    pt_strings_free(&request->new_shaders);
    pt_strings_free(&request->growth_limits);
    pt_strings_free(&request->picture_limits);
}
