#include "agent/app/presenters.h"

#include "base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

struct pt_presenter *pt_presenters_find(struct pt_presenters *presenters, uint32_t pid)
{
    PT_EACH (presenter, presenters)
        if (presenter->pid == pid)
            return presenter;
    presenters->count += presenters->count < PT_MOST_PRESENTERS;
    struct pt_presenter *presenter = PT_LAST(presenters);
    struct pt_path program;
    *presenter = (struct pt_presenter){.pid = pid};
    if (pt_file_first_line(pt_path_of("/proc/%u/cmdline", pid).text, program.text,
                           sizeof program.text))
        snprintf(presenter->name, sizeof presenter->name, "%.63s", pt_path_base(program.text));
    return presenter;
}

bool pt_presenters_name_others(const struct pt_presenters *presenters, uint32_t pid,
                               pt_strings *out)
{
    bool ok = true;
    PT_EACH (other, presenters)
        if (other->pid != pid)
            ok = ok && (*other->name ? pt_strings_add(out, "process %s", other->name)
                                     : pt_strings_add(out, "process %u", other->pid));
    return ok;
}

struct pt_program_hash pt_program_hash_of(int pid)
{
    struct pt_program_hash hash = {""};
    uint8_t piece[1 << 16];
    uLong sum = 0;
    uint64_t bytes = 0;
    ssize_t got = -1;
    int fd = open(pt_path_of("/proc/%d/exe", pid).text, O_RDONLY | O_CLOEXEC);
    for (; fd >= 0 && (got = read(fd, piece, sizeof piece)) > 0; bytes += (uint64_t)got)
        sum = crc32_z(sum, piece, (size_t)got);
    pt_close(&fd);
    if (got == 0)
        snprintf(hash.text, sizeof hash.text, "%08" PRIx32 "%08" PRIx64, (uint32_t)sum, bytes);
    return hash;
}
