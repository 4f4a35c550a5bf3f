/* Words a stage that has no label, for frame profiles and for the layer's live bars. No I/O. */
#ifndef PT_WIRE_STAGE_WORDS_H
#define PT_WIRE_STAGE_WORDS_H
#include "wire/records.h"

enum {
    PT_MOST_HINTS = 3,
};

/* Distinct names, which it borrows. */
struct pt_name_hints {
    const char *lead; /* what goes before them: "", or "from " for what the stage reads */
    const char *names[PT_MOST_HINTS];
    size_t count;
    bool has_more;
};

/* What is too long is cut, perhaps inside a character. */
struct pt_stage_words {
    char text[512];
};

void pt_name_hints_add(struct pt_name_hints *hints, const char *name); /* ignores "" */
/* Many passes share a depth buffer, so it names only one that has no colour. */
bool pt_attachment_names_pass(const struct pt_work *pass, const struct pt_attachment *one);
/* False for one that only repeats another's format. */
bool pt_attachment_adds_format(const struct pt_work *pass, const struct pt_attachment *one);

/* Such as "albedo+normals". There must be a hint. */
struct pt_stage_words pt_say_hints(const struct pt_work *work, const struct pt_name_hints *hints);
/* Such as "window 500×500 BGRA8+D16". It has no count of draws, which changes from one frame to the
 * next. `written_format` is that of the first storage image that it writes, or NULL. */
struct pt_stage_words pt_say_outline(const struct pt_work *work, bool presents,
                                     const char *written_format);
#endif
