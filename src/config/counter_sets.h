/* Turns the names of counter sets, counters' ids and patterns into a list of patterns. */
#ifndef PT_CONFIG_COUNTER_SETS_H
#define PT_CONFIG_COUNTER_SETS_H
#include "config/document.h"

#define PT_MAX_COUNTER_PATTERNS 1000

/* Each appends. The line has commas or spaces between its words; the node is a line or a list. */
bool pt_counters_parse(const char *line, pt_strings *patterns, struct pt_error *err);
bool pt_counters_read(const struct pt_node *node, pt_strings *patterns, struct pt_error *err);
#endif
