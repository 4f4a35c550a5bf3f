#include "tests/terminal/fixture.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: make-profile NAME FILE [TAG HOST LIGHTING-PERCENT]"};
    if (argc == 3 && pt_fixture_write(argv[1], argv[2], &err))
        return 0;
    if (argc == 6 &&
        pt_fixture_write_build(argv[1],
                               (struct pt_fixture_build){argv[3], argv[4], strtod(argv[5], NULL)},
                               argv[2], &err))
        return 0;
    fprintf(stderr, "%s\n", err.message);
    return 1;
}
