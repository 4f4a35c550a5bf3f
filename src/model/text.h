#ifndef PT_MODEL_TEXT_H
#define PT_MODEL_TEXT_H

/* Makes a string safe to show, in place: valid UTF-8 on one line. White space becomes a space;
 * bad bytes, control characters and marks that reorder text become '?'. */
void pt_text_clean(char *text);
/* The same, but line feeds stay. */
void pt_text_clean_lines(char *text);

/* As strcmp, but "Pass 9" comes before "Pass 10". */
int pt_text_compare(const char *a, const char *b);
#endif
