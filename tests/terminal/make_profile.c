#include "tests/terminal/fixture.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: make-profile NAME FILE"};
    if (argc == 3 && pt_fixture_write(argv[1], argv[2], &err))
        return 0;
    fprintf(stderr, "%s\n", err.message);
    return 1;
}
