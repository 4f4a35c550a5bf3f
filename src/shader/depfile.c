#include "shader/depfile.h"

bool pt_depfile_words(const uint8_t *rule, size_t size, pt_strings *words)
{
    char *word = malloc(size + 1);
    size_t length = 0;
    bool ok = word;
    for (size_t at = 0; ok && at <= size; at++) {
        if (at < size && rule[at] != ' ' && rule[at] != '\n') {
            at += at + 1 < size && (rule[at] == '\\' || rule[at] == '$');
            word[length++] = (char)rule[at];
            continue;
        }
        word[length] = '\0';
        ok = !length || pt_strings_add(words, "%s", word);
        length = 0;
    }
    free(word);
    return ok;
}
