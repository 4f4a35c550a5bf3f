#include "report/markdown.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* A backslash makes any ASCII sign plain, but a forge would still take @name for a mention and #1
 * for an issue, so an empty comment follows those two. */
void pt_markdown_text(FILE *out, const char *text)
{
    for (const char *c = text; *c; c++) {
        bool joins = c[1] && c[1] != ' ' && !isdigit((unsigned char)c[1]);
        if (strchr("\\`*_[]<>|&~$#@!", *c) || (joins && strchr(":.", *c)))
            fputc('\\', out);
        fputc(*c == '\n' ? ' ' : *c, out);
        if (strchr("@#", *c))
            fputs("<!-- -->", out);
    }
}

void pt_markdown_note(FILE *out, const char *lead, const char *text)
{
    fprintf(out, "- **%s:** ", *lead == '!' ? "Warning" : lead);
    pt_markdown_text(out, text);
    fputc('\n', out);
}

void pt_markdown_cell(FILE *out, const char *text)
{
    fputc(' ', out);
    pt_markdown_text(out, text);
    fputs(" |", out);
}
