#include "report/short_name.h"

#include <string.h>

enum {
    MOST_BEFORE = 7, /* characters of a word, before the place that tells */
};

struct cut {
    const struct pt_stage *stage;
    size_t length;
    bool ascii;
    size_t before; /* characters to keep before each fork, within its word */
    size_t after;  /* and from it on */
    size_t head;   /* from the name's start */
};

static size_t back(const char *name, size_t at)
{
    while (at > 0 && (name[--at] & 0xc0) == 0x80)
        ;
    return at;
}

static size_t start_of(const struct cut *cut, size_t fork)
{
    const char *name = cut->stage->name;
    /* A name that ends where another goes on is told by its end. */
    size_t at = back(name, PT_MIN(fork + 1, cut->length));
    for (size_t i = 0; i < cut->before && at > 0 && !strchr(" +_/:.", name[at - 1]); i++)
        at = back(name, at);
    return at;
}

static size_t end_of(const struct cut *cut, size_t at, size_t characters)
{
    for (size_t i = 0; i < characters && at < cut->length; i++)
        at += pt_cells_next(cut->stage->name + at, cut->ascii).bytes;
    return at;
}

static struct pt_line apply(const struct cut *cut)
{
    const char *name = cut->stage->name, *gap = cut->ascii ? ".." : "…";
    size_t done = end_of(cut, 0, cut->head);
    struct pt_line line = pt_line_of("%.*s", (int)done, name);
    for (size_t i = 0; i < cut->stage->fork_count; i++) {
        const size_t fork = cut->stage->forks[i];
        const size_t end = end_of(cut, back(name, PT_MIN(fork + 1, cut->length)), cut->after);
        size_t start = start_of(cut, fork);
        if (start <= end_of(cut, done, cut->ascii ? 2 : 1))
            start = done;
        if (end > done)
            pt_line_add(&line, "%s%.*s", start > done ? gap : "", (int)(end - start), name + start);
        done = PT_MAX(done, end);
    }
    pt_line_add(&line, "%s",
                end_of(cut, done, cut->ascii ? 2 : 1) < cut->length ? gap : name + done);
    return line;
}

static bool fits(const struct cut *cut, int cells)
{
    return pt_cells_width(apply(cut).text, cut->ascii) <= cells;
}

/* Keeps one more character there, if there is room. */
static bool grow(struct cut *cut, size_t *part, int cells)
{
    ++*part;
    if (*part <= (size_t)cells && fits(cut, cells))
        return true;
    --*part;
    return false;
}

struct pt_line pt_short_name(const struct pt_stage *stage, int cells, bool ascii)
{
    struct cut cut = {stage, strlen(stage->name), ascii, .after = 1, .head = 1};
    if (pt_cells_width(stage->name, ascii) <= cells || !fits(&cut, cells))
        return pt_cells_shorten(stage->name, cells, ascii);
    for (bool grew = true; grew;) {
        grew = grow(&cut, &cut.head, cells);
        grew |= grow(&cut, &cut.after, cells);
        grew |= cut.before < MOST_BEFORE && grow(&cut, &cut.before, cells);
    }
    return pt_cells_shorten(apply(&cut).text, cells, ascii);
}
