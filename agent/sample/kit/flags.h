/* Command-line parsing. Bad input ends the program with KIT_USAGE. */
#ifndef PT_KIT_FLAGS_H
#define PT_KIT_FLAGS_H
#include <getopt.h>
#include <stdint.h>

/* The `val` of the next flag, with its value in optarg, or -1 once only operands are left. There
 * are no short flags. */
int kit_next_flag(int argc, char **argv, const struct option *flags);

/* A decimal number from 1 to `max`. `what` names it in the message. */
uint32_t kit_parse_count(const char *text, uint32_t max, const char *what);
#endif
