#include "config/keys.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#define INFO(constant, name, scope, heading, description)                                          \
    [PT_ACT_##constant] = {#name, heading, description, PT_SCOPE_##scope},
const struct pt_action_info pt_actions[PT_ACT_COUNT] = {PT_ACTIONS(INFO)};

static const struct {
    pt_key key;
    const char *name;
} names[] = {
    {PT_KEY_TAB, "Tab"},
    {PT_KEY_ENTER, "Enter"},
    {PT_KEY_ESCAPE, "Esc"},
    {PT_KEY_ESCAPE, "Escape"},
    {' ', "Space"},
    {PT_KEY_BACKSPACE, "Backspace"},
    {PT_KEY_UP, "Up"},
    {PT_KEY_DOWN, "Down"},
    {PT_KEY_RIGHT, "Right"},
    {PT_KEY_LEFT, "Left"},
    {PT_KEY_SHIFT_UP, "Shift-Up"},
    {PT_KEY_SHIFT_DOWN, "Shift-Down"},
    {PT_KEY_SHIFT_RIGHT, "Shift-Right"},
    {PT_KEY_SHIFT_LEFT, "Shift-Left"},
    {PT_KEY_SHIFT_TAB, "Shift-Tab"},
    {PT_KEY_HOME, "Home"},
    {PT_KEY_END, "End"},
    {PT_KEY_PAGE_UP, "PageUp"},
    {PT_KEY_PAGE_DOWN, "PageDown"},
    {PT_KEY_DELETE, "Delete"},
};

struct pt_key_name pt_key_name(pt_key key)
{
    struct pt_key_name name = {""};
    for (size_t i = 0; i < PT_COUNT(names); i++) {
        if (names[i].key == key) {
            snprintf(name.text, sizeof name.text, "%s", names[i].name);
            return name;
        }
    }
    if (key >= PT_KEY_F1)
        snprintf(name.text, sizeof name.text, "F%u", key - PT_KEY_F1 + 1);
    else if (key > 0 && key < ' ')
        snprintf(name.text, sizeof name.text, "Ctrl-%c", (char)('A' + key - 1));
    else
        utf8proc_encode_char((utf8proc_int32_t)key, (utf8proc_uint8_t *)name.text);
    return name;
}

pt_key pt_key_parse(const char *name)
{
    /* Composed, as a keyboard sends it. */
    utf8proc_uint8_t *text = utf8proc_NFC((const utf8proc_uint8_t *)name);
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t size = text ? utf8proc_iterate(text, -1, &code) : 0;
    bool single = size > 0 && code >= ' ' && !text[size];
    free(text);
    if (single)
        return (pt_key)code;
    for (size_t i = 0; i < PT_COUNT(names); i++)
        if (strcasecmp(name, names[i].name) == 0)
            return names[i].key;
    for (pt_key key = PT_KEY_F1; key < PT_KEY_F1 + 12; key++)
        if (strcasecmp(name, pt_key_name(key).text) == 0)
            return key;
    /* The terminal takes Ctrl with these for signals, flow control or other keys. */
    for (pt_key key = 1; key <= 26; key++)
        if (!strchr("CHIJMQSZ", (int)('A' + key - 1)) && !strcasecmp(name, pt_key_name(key).text))
            return key;
    if (strlen(name) == 7 && strncasecmp(name, "shift-", 6) == 0 && isalpha((uint8_t)name[6]))
        return (pt_key)toupper(name[6]);
    return PT_KEY_NONE;
}
