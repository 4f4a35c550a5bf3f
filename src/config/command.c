#include "config/command.h"

#include "config/words.h"

#include <string.h>

static bool is_variable(const char *word)
{
    const size_t length =
        strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && word[length] == '=';
}

bool pt_command_read(const char *line, struct pt_target *target, struct pt_error *err)
{
    if (strpbrk(line, "|&;<>()$`*?[~#\n"))
        return (pt_strings_add(&target->argv, "sh") && pt_strings_add(&target->argv, "-c") &&
                pt_strings_add(&target->argv, "%s", line)) ||
               PT_FAIL_MEMORY(err);
    pt_strings words = {0};
    bool ok = pt_words_split(line, &words, err);
    size_t i =
        ok && words.count > 1 && strcmp(words.items[0], "env") == 0 && *words.items[1] != '-';
    for (; ok && i < words.count; i++) {
        const bool sets = !target->argv.count && is_variable(words.items[i]);
        ok = pt_strings_add(sets ? &target->env : &target->argv, "%s", words.items[i]) ||
             PT_FAIL_MEMORY(err);
    }
    pt_strings_free(&words);
    return ok && (target->argv.count || PT_FAIL(err, "it names no program"));
}
