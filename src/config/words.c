#include "config/words.h"

#include <string.h>

#define BLANKS " \t\n"

/* Copies one word without its quotes, and moves *line past it. */
static bool take_word(const char **line, char *word, struct pt_error *err)
{
    const char *at = *line, *quote = NULL;
    for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
        if (quote && *at == *quote) {
            quote = NULL;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = at;
        } else if (*at == '\\' && !quote && !at[1]) {
            return PT_FAIL(err, "nothing follows the last \\; write \\\\ for a backslash");
        } else {
            if (*at == '\\' && at[1] && (!quote || (*quote == '"' && strchr("\"\\$`", at[1]))))
                at++;
            *word++ = *at;
        }
    }
    *word = '\0';
    *line = at;
    return !quote || PT_FAIL(err, "the quote in %s is never closed; add a %c", quote, *quote);
}

/* wordexp is no use here: it cannot be kept from expanding variables and patterns. */
bool pt_words_split(const char *line, pt_strings *words, struct pt_error *err)
{
    char *word = malloc(strlen(line) + 1);
    bool ok = word || PT_FAIL_MEMORY(err);
    while (ok && *(line += strspn(line, BLANKS)))
        ok = take_word(&line, word, err) &&
             (pt_strings_add(words, "%s", word) || PT_FAIL_MEMORY(err));
    free(word);
    return ok;
}

struct writer {
    char *at, *end;
    bool cut;
};

static void put(struct writer *writer, const char *text, size_t length)
{
    writer->cut |= length >= (size_t)(writer->end - writer->at);
    if (!writer->cut)
        writer->at = (char *)memcpy(writer->at, text, length) + length;
}

bool pt_words_join(const pt_strings *words, size_t first, char *line, size_t size)
{
    struct writer writer = {.end = line + size};
    writer.at = line;
    for (size_t i = first; i < words->count; i++) {
        const char *word = words->items[i];
        bool quoted = !*word || strpbrk(word, BLANKS "'\"\\");
        put(&writer, " ", i > first);
        put(&writer, "'", quoted);
        for (; *word; word++)
            put(&writer, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
        put(&writer, "'", quoted);
    }
    *writer.at = '\0';
    return !writer.cut;
}
