/* Every kind of export, for the command and for the view. */
#ifndef PT_TASKS_FORMATS_H
#define PT_TASKS_FORMATS_H
#include "base/file.h"
#include "tasks/session.h"

#include <stdio.h>

#define PT_EXPORT_FORMATS 5
#define PT_FORMAT_PERFETTO 1 /* its place among them */

struct pt_export_format {
    const char *name, *extension, *description;
    /* NULL for one that the device makes, as `from_device`. */
    bool (*write)(const struct pt_profile *profile, FILE *out, struct pt_error *err);
    enum pt_export from_device;
};

extern const struct pt_export_format pt_export_formats[PT_EXPORT_FORMATS];

/* The path without ".passtime". */
struct pt_path pt_export_stem(const char *path);
/* The profile's own path, with the format's extension. A `copy` above 1 is added to the name. */
struct pt_path pt_export_path(const struct pt_session *session,
                              const struct pt_export_format *format, unsigned copy);
/* What -o asks for, which may be nothing or a folder, completed by the usual path. */
struct pt_path pt_export_choose_path(const struct pt_path *asked, struct pt_path usual);
/* The first such path that no file has. */
struct pt_path pt_export_free_path(const struct pt_session *session,
                                   const struct pt_export_format *format);
/* Writes the file now, and sets *written to its absolute path; or queues the task PT_TASK_EXPORT,
 * and empties *written. No half-written file is left. */
bool pt_export_start(struct pt_session *session, const struct pt_export_format *format,
                     const char *path, bool replace, struct pt_path *written, struct pt_error *err);
#endif
