/* unpack-profile FILE: prints a profile's records as they are stored. */
#include "tests/support/chunks.h"

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: unpack-profile FILE"};
    pt_bytes records = {0};
    const bool ok = argc == 2 && chunks_unpack(argv[1], &records, &err) &&
                    pt_write_all(STDOUT_FILENO, records.items, records.count);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    PT_VEC_FREE(&records);
    return !ok;
}
