#include "tasks/formats.h"

#include "html/html.h"
#include "report/exports.h"
#include "store/draft.h"

#include <string.h>
#include <unistd.h>

const struct pt_export_format pt_export_formats[PT_EXPORT_FORMATS] = {
    {"renderdoc", ".rdc", "the frame, for RenderDoc", .from_device = PT_EXPORT_RENDERDOC},
    [PT_FORMAT_PERFETTO] = {"perfetto", ".pftrace", "the timeline, for Perfetto's viewer",
                            .write = pt_write_perfetto},
    {"png", ".png", "the frame's picture", .write = pt_write_png},
    {"gfxr", ".gfxr", "the capture, for GFXReconstruct", .from_device = PT_EXPORT_GFXR},
    {"html", ".html", "a page to share, for any browser", .write = pt_html_profile},
};

struct pt_path pt_export_stem(const char *path)
{
    const char *dot = strrchr(pt_path_base(path), '.');
    return dot && strcasecmp(dot, ".passtime") == 0 ? pt_path_of("%.*s", (int)(dot - path), path)
                                                    : pt_path_of("%s", path);
}

struct pt_path pt_export_path(const struct pt_session *session,
                              const struct pt_export_format *format, unsigned copy)
{
    const struct pt_path stem = pt_export_stem(pt_session_path(session));
    return copy > 1 ? pt_path_of("%s-%u%s", stem.text, copy, format->extension)
                    : pt_path_of("%s%s", stem.text, format->extension);
}

struct pt_path pt_export_choose_path(const struct pt_path *asked, struct pt_path usual)
{
    if (*pt_path_base(asked->text))
        return *asked;
    return *asked->text ? pt_path_of("%s%s", asked->text, pt_path_base(usual.text)) : usual;
}

struct pt_path pt_export_free_path(const struct pt_session *session,
                                   const struct pt_export_format *format)
{
    struct pt_path path;
    unsigned copy = 0;
    do
        path = pt_export_path(session, format, ++copy);
    while (access(path.text, F_OK) == 0);
    return path;
}

bool pt_export_start(struct pt_session *session, const struct pt_export_format *format,
                     const char *path, bool replace, struct pt_path *written, struct pt_error *err)
{
    written->text[0] = '\0';
    if (pt_session_profile(session)->settings.kind != PT_KIND_FRAME &&
        format->write != pt_write_perfetto && format->write != pt_html_profile)
        return PT_FAIL(
            err,
            "only a frame profile has a frame to export; for this one, use --to perfetto or html");
    if (!format->write)
        return pt_session_export(session, format->from_device, path, replace, err);
    struct pt_draft draft;
    bool ok = pt_draft_begin(&draft, path, replace, err) &&
              format->write(pt_session_profile(session), draft.file, err) &&
              pt_draft_commit(&draft, err);
    if (ok)
        *written = draft.path;
    pt_draft_drop(&draft);
    return ok;
}
