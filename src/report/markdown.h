/* The parts of every Markdown report. Write errors stay in the stream. */
#ifndef PT_REPORT_MARKDOWN_H
#define PT_REPORT_MARKDOWN_H
#include <stdio.h>

/* Writes one clean line so that it stays text, also in a table's cell. */
void pt_markdown_text(FILE *out, const char *text);
/* An item of a list. The lead is ours, and "!" stands for a warning. */
void pt_markdown_note(FILE *out, const char *lead, const char *text);
/* Such text as a cell, after the "|" that starts its row. */
void pt_markdown_cell(FILE *out, const char *text);
#endif
