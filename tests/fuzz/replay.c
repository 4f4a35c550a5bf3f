/* fuzz-replay FILE...: runs a target on those inputs without libFuzzer, and prints those that it
 * took as valid. */
#include "base/file.h"
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    const struct fuzz_target *target = fuzz_chosen();
    for (int i = 1; i < argc; i++) {
        struct pt_error err;
        pt_bytes input = {0};
        HOLDS(pt_file_read(argv[i], SIZE_MAX, &input, &err));
        if (target->run(input.items, input.count))
            puts(argv[i]);
        fflush(stdout);
        PT_VEC_FREE(&input);
    }
    return 0;
}
