#include "agent/sample/kit/flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "agent/sample/kit/fail.h"

int kit_next_flag(int argc, char **argv, const struct option *flags)
{
    int flag = getopt_long(argc, argv, ":", flags, NULL);
    if (flag == ':')
        kit_exit(KIT_USAGE, "%s needs a value", argv[optind - 1]);
    if (flag != '?')
        return flag;
    /* Within a group of short flags, optind has not moved on yet. */
    if (optopt != 0 && strncmp(argv[optind - 1], "--", 2) != 0)
        kit_exit(KIT_USAGE, "unknown flag '-%c'", optopt);
    kit_exit(KIT_USAGE, "unknown flag '%s'", argv[optind - 1]);
}

uint32_t kit_parse_count(const char *text, uint32_t max, const char *what)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != '\0' || value < 1 || value > max)
        kit_exit(KIT_USAGE, "%s must be a whole number from 1 to %u, not '%s'", what, max, text);
    return (uint32_t)value;
}
