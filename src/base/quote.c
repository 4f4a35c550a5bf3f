#include "base/quote.h"

#include <stdio.h>
#include <string.h>

struct pt_path pt_quoted(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-./:,+";
    struct pt_path quoted = {"'"};
    size_t length = 1;
    if (*word && !word[strspn(word, plain)] && strlen(word) < sizeof quoted.text)
        return pt_path_of("%s", word);
    for (; *word && length < sizeof quoted.text - 6; word++)
        length += (size_t)sprintf(quoted.text + length, "%s%c", *word == '\'' ? "'\\'" : "", *word);
    quoted.text[length] = '\'';
    return quoted;
}
