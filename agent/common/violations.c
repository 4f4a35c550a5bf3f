/* A message starts with a line that holds `Validation Error: [ ID ]`. In older versions its text
 * follows on that line, after the objects and `| MessageID = 0x… |`; in newer ones, on the next. */
#include "agent/common/violations.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_TEXT_BYTES = 2000
};

static bool add_text(struct pt_violation *kind, const char *text)
{
    char *joined;
    int room = MOST_TEXT_BYTES - (int)strlen(kind->first);
    if (room <= 0)
        return true;
    if (asprintf(&joined, "%s%s%.*s", kind->first, *kind->first ? " " : "", room, text) < 0)
        return false;
    free(kind->first);
    kind->first = joined;
    return true;
}

static const char *text_in(const char *rest)
{
    const char *number = strstr(rest, "MessageID = ");
    if (number)
        rest = number + strcspn(number, "|");
    return rest + strspn(rest, "]| ");
}

static bool count(struct pt_violations *violations, bool is_error, const char *id)
{
    const char *text = text_in(id + strcspn(id, "]"));
    size_t length = strcspn(id, "]");
    while (length > 0 && id[length - 1] == ' ')
        length--;
    for (bool full = violations->kinds.count >= PT_MOST_VIOLATIONS;; full = false) {
        PT_EACH (kind, &violations->kinds) {
            if (kind->is_error == is_error && strncmp(kind->id, id, length) == 0 &&
                !kind->id[length]) {
                kind->count += kind->count < UINT32_MAX;
                return true;
            }
        }
        if (!full)
            break;
        id = "(further kinds)";
        length = strlen(id);
    }
    struct pt_violation kind = {strndup(id, length), is_error, 1, strndup(text, MOST_TEXT_BYTES)};
    violations->continues = kind.id && kind.first && PT_APPEND(&violations->kinds, kind);
    if (!violations->continues) {
        free(kind.id);
        free(kind.first);
    }
    return violations->continues;
}

static bool take_line(struct pt_violations *violations, const char *line)
{
    static const char *const heads[] = {"Validation Error: [ ", "Validation Warning: [ ",
                                        "Validation Performance Warning: [ "};
    /* The first head on the line is the real one; an object's name may hold another. */
    for (const char *at = line; (at = strstr(at, "Validation ")); at++) {
        for (size_t i = 0; i < PT_COUNT(heads); i++) {
            if (!pt_starts_with(at, heads[i]))
                continue;
            violations->continues = false;
            return count(violations, i == 0, at + strlen(heads[i]));
        }
    }
    line += strspn(line, " \t");
    violations->continues &= *line && strncmp(line, "Objects: ", 9) != 0;
    return !violations->continues || add_text(PT_LAST(&violations->kinds), line);
}

bool pt_violations_feed(struct pt_violations *violations, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            violations->line[violations->length] = '\0';
            violations->length = 0;
            if (!take_line(violations, violations->line))
                return false;
        } else if (violations->length < sizeof violations->line - 1) {
            violations->line[violations->length++] = bytes[i];
        }
    }
    return true;
}

void pt_violations_free(struct pt_violations *violations)
{
    PT_EACH (kind, &violations->kinds) {
        free(kind->id);
        free(kind->first);
    }
    PT_VEC_FREE(&violations->kinds);
}
