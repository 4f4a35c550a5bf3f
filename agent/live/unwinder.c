#include "agent/live/unwinder.h"

#include "base/file.h"
#include "base/map.h"
#include "base/text.h"

#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <inttypes.h>
#include <string.h>

enum {
    MOST_ADDRESSES = 20000, /* whose functions are remembered */
    MOST_NAME_BYTES = 120,
};

// clang-format off
#define FUNCTIONS(X) \
    X(begin) X(end) X(errmsg) X(report_begin) X(report_end) X(linux_proc_report) \
    X(linux_proc_attach) X(linux_proc_find_elf) X(build_id_find_debuginfo) X(getthread_frames) \
    X(frame_pc) X(addrmodule) X(module_info) X(module_addrinfo)
// clang-format on
#define MEMBER(name) __typeof__(dwfl_##name) *name; // NOLINT(bugprone-macro-parentheses)
#define LOAD(name) &&(*(void **)&unwinder->name = dlsym(library, "dwfl_" #name))

struct pt_unwinder {
    FUNCTIONS(MEMBER)
    char *(*demangle)(const char *name, char *buffer, size_t *size, int *status); /* or NULL */
    pid_t pid;
    Dwfl_Callbacks callbacks;
    Dwfl *files;
    bool is_attached, has_lost_file;
    struct pt_map by_address, by_start; /* the second owns the functions */
    struct pt_stack_sample *walked;
};

struct pt_unwinder *pt_unwinder_open(pid_t pid, struct pt_error *err)
{
    void *library = dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
    struct pt_unwinder *unwinder = library ? calloc(1, sizeof *unwinder) : NULL;
    if (!(unwinder FUNCTIONS(LOAD))) {
        pt_error_set(err, "the device lacks elfutils' libdw.so.1; on Debian, install libdw1");
        free(unwinder);
        return NULL;
    }
    void *of_cxx = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    *(void **)&unwinder->demangle = of_cxx ? dlsym(of_cxx, "__cxa_demangle") : NULL;
    unwinder->pid = pid;
    /* Unlike the standard search for debug files, this one never asks a server. */
    unwinder->callbacks = (Dwfl_Callbacks){.find_elf = unwinder->linux_proc_find_elf,
                                           .find_debuginfo = unwinder->build_id_find_debuginfo};
    unwinder->files = unwinder->begin(&unwinder->callbacks);
    if (unwinder->files || PT_FAIL_MEMORY(err))
        return unwinder;
    free(unwinder);
    return NULL;
}

static void free_function(void *of)
{
    struct pt_function *function = of;
    free(function->name);
    free(function->file);
    free(function);
}

static void forget_functions(struct pt_unwinder *unwinder)
{
    pt_map_free(&unwinder->by_address, NULL);
    pt_map_free(&unwinder->by_start, free_function);
}

void pt_unwinder_close(struct pt_unwinder *unwinder)
{
    if (!unwinder)
        return;
    forget_functions(unwinder);
    unwinder->end(unwinder->files);
    free(unwinder);
}

static int note_loss(__attribute__((unused)) Dwfl_Module *module,
                     __attribute__((unused)) void *data, const char *name,
                     __attribute__((unused)) Dwarf_Addr base, void *context)
{
    /* Files of data come and go all the time. */
    ((struct pt_unwinder *)context)->has_lost_file |= strstr(name, ".so") || strstr(name, ".dll");
    return DWARF_CB_OK;
}

bool pt_unwinder_refresh(struct pt_unwinder *unwinder, struct pt_error *err)
{
    unwinder->report_begin(unwinder->files);
    int failure = unwinder->linux_proc_report(unwinder->files, unwinder->pid);
    unwinder->report_end(unwinder->files, note_loss, unwinder);
    if (unwinder->has_lost_file || unwinder->by_address.used > MOST_ADDRESSES)
        forget_functions(unwinder);
    unwinder->has_lost_file = false;
    if (!failure && !unwinder->is_attached)
        failure = unwinder->linux_proc_attach(unwinder->files, unwinder->pid, true);
    unwinder->is_attached |= !failure;
    return !failure || PT_FAIL(err, "elfutils cannot read the app: %s",
                               failure > 0 ? strerror(failure) : unwinder->errmsg(-1));
}

static int add_frame(Dwfl_Frame *frame, void *context)
{
    const struct pt_unwinder *unwinder = context;
    struct pt_stack_sample *sample = unwinder->walked;
    Dwarf_Addr address;
    bool is_innermost;
    if (!unwinder->frame_pc(frame, &address, &is_innermost) || address < 2)
        return DWARF_CB_ABORT;
    /* A caller's address is the one after its call, which may be the next function's. */
    sample->addresses[sample->depth++] = address - !is_innermost;
    return sample->depth < PT_STACK_DEPTH ? DWARF_CB_OK : DWARF_CB_ABORT;
}

void pt_unwinder_walk(struct pt_unwinder *unwinder, pid_t tid, struct pt_stack_sample *sample)
{
    sample->depth = 0;
    unwinder->walked = sample;
    unwinder->getthread_frames(unwinder->files, tid, add_frame, unwinder);
}

/* Without its parameters, and without what a compiler adds to a copy, such as ".part.0". */
static char *plain_name(const struct pt_unwinder *unwinder, const char *symbol)
{
    const struct pt_path bare = pt_path_of("%.*s", (int)strcspn(symbol, ".@"), symbol);
    char *demangled = unwinder->demangle && pt_starts_with(bare.text, "_Z")
                          ? unwinder->demangle(bare.text, NULL, NULL, &(int){0})
                          : NULL;
    const char *name = demangled ? demangled : bare.text;
    const char *end = strrchr(name, ')');
    for (int open = 1; end && open && end > name;) {
        end--;
        open += (*end == ')') - (*end == '(');
    }
    char *plain = strndup(
        name, PT_MIN(end > name ? (size_t)(end - name) : SIZE_MAX, (size_t)MOST_NAME_BYTES));
    free(demangled);
    return plain;
}

static struct pt_function *find_function(struct pt_unwinder *unwinder, uint64_t address)
{
    Dwfl_Module *module = unwinder->addrmodule(unwinder->files, address);
    Dwarf_Addr base = 0, end = 0;
    const char *path =
        module ? unwinder->module_info(module, NULL, &base, &end, NULL, NULL, NULL, NULL) : NULL;
    if (!path || address >= end)
        return NULL;
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char *name =
        unwinder->module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol is some other function's. */
    const bool is_named = name && offset < symbol.st_size;
    const uint64_t start = is_named ? address - offset : address;
    struct pt_function *function = pt_map_get(&unwinder->by_start, start);
    if (function || !(function = calloc(1, sizeof *function)))
        return function;
    const char *file = pt_path_base(path);
    *function = (struct pt_function){
        is_named ? plain_name(unwinder, name)
                 : strdup(pt_path_of("%s+0x%" PRIx64, file, address - base).text),
        strdup(file), .is_named = is_named};
    if (function->name && function->file && pt_map_put(&unwinder->by_start, start, function))
        return function;
    free_function(function);
    return NULL;
}

void pt_unwinder_name(struct pt_unwinder *unwinder, struct pt_stack_sample *sample)
{
    for (uint32_t i = 0; i < sample->depth; i++) {
        const uint64_t address = sample->addresses[i];
        sample->functions[i] = pt_map_get(&unwinder->by_address, address);
        if (!sample->functions[i] && (sample->functions[i] = find_function(unwinder, address)))
            pt_map_put(&unwinder->by_address, address, sample->functions[i]);
    }
}
