#include "agent/android/apps.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

struct line {
    char text[512]; /* without its indentation */
    size_t indent;
};

struct candidate {
    char name[sizeof(struct line){0}.text];
    size_t package_length, order;
    bool launcher, known, debuggable;
};

typedef PT_VEC(struct candidate) candidates;

static bool next_line(const char **rest, struct line *out)
{
    if (!**rest)
        return false;
    out->indent = strspn(*rest, " \t");
    const char *start = *rest + out->indent;
    const size_t length = strcspn(start, "\r\n");
    snprintf(out->text, sizeof out->text, "%.*s", (int)PT_MIN(length, sizeof out->text), start);
    *rest = start + length + strspn(start + length, "\r\n");
    return true;
}

/* Moves on to the next package's flags. A system app that was updated is listed again later. */
static bool next_package(const char **rest, struct line *name, bool *debuggable)
{
    *name->text = '\0';
    for (struct line line; next_line(rest, &line);) {
        if (pt_starts_with(line.text, "Package [")) {
            const char *start = line.text + strlen("Package [");
            snprintf(name->text, sizeof name->text, "%.*s", (int)strcspn(start, "]"), start);
        } else if (*name->text && (pt_starts_with(line.text, "flags=[") ||
                                   pt_starts_with(line.text, "pkgFlags=["))) {
            *debuggable = strstr(line.text, " DEBUGGABLE ");
            return true;
        }
    }
    return false;
}

bool pt_apps_find(const char *dump, const char *package, bool *debuggable)
{
    for (struct line name; next_package(&dump, &name, debuggable);)
        if (strcmp(name.text, package) == 0)
            return true;
    return false;
}

/* An entry is "HASH PACKAGE/ACTIVITY", and its filter follows on deeper lines. */
static bool read_activities(const char *dump, candidates *out)
{
    bool in_table = false;
    size_t action_indent = 0, entry_indent = 0; /* 0 outside the action MAIN */
    for (struct line line; next_line(&dump, &line) && out->count < PT_MAX_ACTIVITIES;) {
        if (line.indent == 0)
            in_table = pt_starts_with(line.text, "Activity Resolver Table:");
        if (line.indent <= action_indent)
            action_indent = entry_indent = 0;
        if (in_table && strcmp(line.text, "android.intent.action.MAIN:") == 0)
            action_indent = line.indent;
        if (!action_indent || line.indent == action_indent)
            continue;
        struct candidate found = {.order = out->count};
        if (entry_indent && line.indent > entry_indent) {
            PT_LAST(out)->launcher |=
                pt_starts_with(line.text, "Category: ") && strstr(line.text, "LAUNCHER\"");
        } else if (sscanf(line.text, "%*s %500s", found.name) == 1 && strchr(found.name, '/')) {
            found.package_length = strcspn(found.name, "/");
            entry_indent = line.indent;
            if (!PT_APPEND(out, found))
                return false;
        }
    }
    return true;
}

static int by_package(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    int order = strncmp(a->name, b->name, PT_MIN(a->package_length, b->package_length));
    return order
               ? order
               : (a->package_length > b->package_length) - (a->package_length < b->package_length);
}

static int by_rank(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    int order = a->debuggable != b->debuggable ? b->debuggable - a->debuggable : by_package(a, b);
    order = order ? order : b->launcher - a->launcher;
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void read_flags(const char *dump, const candidates *all)
{
    struct candidate key = {0}, *end = all->items + all->count;
    struct line name;
    qsort(all->items, all->count, sizeof key, by_package);
    for (bool debuggable; next_package(&dump, &name, &debuggable);) {
        key.package_length = (size_t)snprintf(key.name, sizeof key.name, "%s", name.text);
        struct candidate *at = bsearch(&key, all->items, all->count, sizeof key, by_package);
        while (at && !at->known && at > all->items && by_package(at - 1, &key) == 0)
            at--;
        for (; at && at < end && !at->known && by_package(at, &key) == 0; at++) {
            at->known = true;
            at->debuggable = debuggable;
        }
    }
}

bool pt_apps_parse(const char *dump, pt_activities *out)
{
    candidates all = {0};
    bool ok = read_activities(dump, &all), has_filters = false;
    if (all.count) {
        read_flags(dump, &all);
        qsort(all.items, all.count, sizeof *all.items, by_rank);
    }
    PT_EACH (one, &all)
        has_filters |= one->launcher;
    PT_EACH (one, &all) {
        if (!ok || (has_filters && !one->launcher && !one->debuggable) ||
            (one > all.items && strcmp(one->name, one[-1].name) == 0))
            continue;
        ok = PT_APPEND(out, (struct pt_activity){.debuggable = one->debuggable}) &&
             (PT_LAST(out)->name = strdup(one->name));
    }
    PT_VEC_FREE(&all);
    return ok;
}

void pt_apps_free(pt_activities *activities)
{
    PT_EACH (activity, activities)
        free(activity->name);
    PT_VEC_FREE(activities);
}
