#include "agent/android/adb/packet.h"

#include "base/endian.h"

#include <stdio.h>
#include <string.h>

void pt_adb_header_pack(struct pt_adb_header header, const uint8_t *payload,
                        uint8_t out[PT_ADB_HEADER_BYTES])
{
    uint32_t sum = 0; /* only old devices check it */
    for (uint32_t i = 0; i < header.length; i++)
        sum += payload[i];
    const uint32_t words[] = {header.command, header.arg0, header.arg1,
                              header.length,  sum,         ~header.command};
    for (size_t i = 0; i < PT_COUNT(words); i++)
        pt_put_u32(out + 4 * i, words[i]);
}

bool pt_adb_header_parse(const uint8_t bytes[PT_ADB_HEADER_BYTES], struct pt_adb_header *out,
                         struct pt_error *err)
{
    const struct pt_adb_header header = {pt_get_u32(bytes), pt_get_u32(bytes + 4),
                                         pt_get_u32(bytes + 8), pt_get_u32(bytes + 12)};
    if (pt_get_u32(bytes + 20) != ~header.command)
        return PT_FAIL(err, "it sent something that is not ADB");
    if (header.length > PT_ADB_MAX_PAYLOAD)
        return PT_FAIL(err, "it announced a message of %u bytes, and the limit is %u",
                       header.length, PT_ADB_MAX_PAYLOAD);
    *out = header;
    return true;
}

bool pt_adb_has_feature(const char *features, const char *name)
{
    const char *listed = strstr(features, "features=");
    for (const char *at = listed ? listed + strlen("features=") : features;; at++) {
        size_t length = strcspn(at, ",;");
        if (length == strlen(name) && strncmp(at, name, length) == 0)
            return true;
        at += length;
        if (*at != ',')
            return false;
    }
}

bool pt_adb_split(struct pt_adb_splitter *splitter, struct pt_adb_piece *rest,
                  struct pt_adb_piece *out)
{
    for (; rest->size && !splitter->left; rest->data++, rest->size--) {
        splitter->header[splitter->have++] = *rest->data;
        if (splitter->have == PT_ADB_SHELL_HEADER_BYTES) {
            splitter->left = pt_get_u32(splitter->header + 1);
            splitter->have = 0;
        }
    }
    if (!rest->size)
        return false;
    *out = (struct pt_adb_piece){splitter->header[0], rest->data,
                                 PT_MIN(rest->size, (size_t)splitter->left)};
    splitter->left -= (uint32_t)out->size;
    rest->data += out->size;
    rest->size -= out->size;
    return true;
}

/* A serial may have spaces, so a line is cut at the first word that is a state. */
static bool parse_entry(const char *line, struct pt_adb_entry *out)
{
    static const char *const states[] = {
        "device",   "offline",  "unauthorized", "authorizing", "connecting", "no permissions",
        "recovery", "sideload", "bootloader",   "rescue",      "detached",   "unknown"};
    for (const char *gap = line; *(gap += strcspn(gap, " \t"));) {
        const char *word = gap + strspn(gap, " \t");
        for (size_t i = 0; gap > line && i < PT_COUNT(states); i++) {
            size_t length = strlen(states[i]);
            if (strncmp(word, states[i], length) != 0 || (word[length] && word[length] != ' '))
                continue;
            const char *model = strstr(word, " model:");
            model = model ? model + strlen(" model:") : "";
            snprintf(out->serial, sizeof out->serial, "%.*s", (int)(gap - line), line);
            snprintf(out->state, sizeof out->state, "%s", states[i]);
            snprintf(out->model, sizeof out->model, "%.*s", (int)strcspn(model, " "), model);
            return true;
        }
        gap = word;
    }
    return false;
}

bool pt_adb_entries_parse(const char *text, pt_adb_entries *out)
{
    for (size_t length; *text && out->count < PT_ADB_MAX_LISTED;
         text += length + (text[length] != '\0')) {
        char line[512];
        struct pt_adb_entry entry;
        length = strcspn(text, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)PT_MIN(length, sizeof line), text);
        if (parse_entry(line, &entry) && !PT_APPEND(out, entry))
            return false;
    }
    return true;
}
