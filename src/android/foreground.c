#include "android/foreground.h"

#include <string.h>

#define NAME_SIGNS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

/* The line holds {HASH u0 PACKAGE/ACTIVITY ..., unless it is null or of a system window. */
static bool read_component(const char *line, struct pt_package_name *package)
{
    const char *slash = line + strcspn(line, "/\n"), *start = slash;
    while (start > line && strchr(NAME_SIGNS, start[-1]))
        start--;
    const size_t length = (size_t)(slash - start);
    if (*slash != '/' || !length || length >= sizeof package->text || start[-1] != ' ')
        return false;
    memcpy(package->text, start, length);
    return true;
}

struct pt_package_name pt_foreground_of(const char *text)
{
    static const char *const labels[] = {"topResumedActivity=", "ResumedActivity:",
                                         "mFocusedActivity:", "mFocusedApp=", "mCurrentFocus="};
    struct pt_package_name package = {""};
    for (size_t i = 0; i < PT_COUNT(labels); i++)
        for (const char *at = text; (at = strstr(at, labels[i])); at += strcspn(at, "\n"))
            if (read_component(at, &package))
                return package;
    return package;
}

bool pt_processes_of(const char *package, const char *text, pt_strings *names)
{
    const size_t length = strlen(package);
    bool ok = pt_strings_add(names, "%s", package);
    for (size_t word; ok && *text && names->count < PT_MAX_APP_PROCESSES; text += word) {
        text += strspn(text, " \t\r\n");
        word = strcspn(text, " \t\r\n");
        if (word > length + 1 && word < sizeof(struct pt_package_name) &&
            strncmp(text, package, length) == 0 && text[length] == ':' &&
            strspn(text, NAME_SIGNS ":") == word)
            ok = pt_strings_add(names, "%.*s", (int)word, text);
    }
    return ok;
}
