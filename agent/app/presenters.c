#include "agent/app/presenters.h"

#include "base/file.h"

#include <stdio.h>

struct pt_presenter *pt_presenters_find(struct pt_presenters *presenters, uint32_t pid,
                                        bool is_local)
{
    PT_EACH (presenter, presenters)
        if (presenter->pid == pid)
            return presenter;
    presenters->count += presenters->count < PT_MOST_PRESENTERS;
    struct pt_presenter *presenter = PT_LAST(presenters);
    struct pt_path program;
    *presenter = (struct pt_presenter){.pid = pid};
    if (is_local && pt_file_first_line(pt_path_of("/proc/%u/cmdline", pid).text, program.text,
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
