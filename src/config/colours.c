#include "config/colours.h"

#include "config/names.h"

#include <string.h>

static bool parse_colour(const char *word, struct pt_colour *out, struct pt_error *err)
{
    static const char *const names[] = {"default", "black",   "red",  "green", "yellow",
                                        "blue",    "magenta", "cyan", "white"};
    size_t length = strlen(word);
    if (*word == '#' && length == 7 && strspn(word + 1, "0123456789abcdefABCDEF") == 6) {
        unsigned long value = strtoul(word + 1, NULL, 16);
        *out = (struct pt_colour){
            PT_COLOUR_RGB, .rgb = {(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value}};
        return true;
    }
    *out = (struct pt_colour){PT_COLOUR_NUMBER, .number = (int)strtol(word, NULL, 10)};
    if (length && length <= 3 && strspn(word, "0123456789") == length && out->number <= 255)
        return true;
    struct pt_lookup lookup = {.word = word};
    for (out->number = -1; out->number + 1 < (int)PT_COUNT(names); out->number++)
        if (pt_lookup_is(&lookup, names[out->number + 1]))
            return true;
    return pt_lookup_fail(&lookup, "a colour's name, 0 to 255, or #RRGGBB", err);
}

/* "TEXT", "TEXT on BACKGROUND" or "on BACKGROUND". */
static bool parse_pair(const pt_strings *words, struct pt_colour pair[2], struct pt_error *err)
{
    size_t count = words->count;
    bool on = count >= 2 && strcasecmp(words->items[count - 2], "on") == 0;
    if (count != 1 && !(on && count <= 3))
        return PT_FAIL(err,
                       "expected colours such as blue, black on 214, or \"#ff8800\" in quotes");
    return (count == 2 || parse_colour(words->items[0], &pair[0], err)) &&
           (!on || parse_colour(words->items[count - 1], &pair[1], err));
}

bool pt_colours_apply(struct pt_colours *colours, const struct pt_node *map, struct pt_error *err)
{
    static const char *const names[PT_STYLE_COUNT + 1] = {
        "plain",      "strong",        "faint",      "accent",   "good",
        "bad",        "warning",       "selected",   "submit",   "group",
        "render",     "compute",       "other",      "drift",    "bar_app",
        "bar_upload", "bar_submit",    "bar_wait",   "bar_gpu",  "bar_delay",
        "bar_input",  "bar_animation", "bar_layout", "bar_sync", "bar_compile"};
    const struct pt_node *values[PT_STYLE_COUNT];
    bool ok = pt_node_fields(map, "accent: blue", names, values, err);
    for (enum pt_style style = 0; ok && style < PT_STYLE_COUNT; style++) {
        pt_strings words = {0};
        /* A blank is a mistake here: it is what a #RRGGBB without quotes leaves. */
        if (values[style]->line)
            ok = pt_node_words(values[style], &words, err) &&
                 (parse_pair(&words, colours->of[style], err) || pt_node_blame(values[style], err));
        pt_strings_free(&words);
    }
    return ok;
}
