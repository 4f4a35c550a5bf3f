#include "agent/layer/core/setup.h"

#include "wire/rpc.h"

#include <string.h>
#include <unistd.h>

static struct pt_setup setup = {.records = "",
                                .socket = "",
                                .listener = "",
                                .source = PT_SOURCE_APP,
                                .trigger = "",
                                .process = "",
                                .captures = "",
                                .gpu_model = "",
                                .gpu_serial = ""};
static const struct pt_platform *this_platform;
static bool adds_usage;

static bool is_chosen_process(void)
{
    struct pt_path program;
    return !*setup.process || strcmp(this_platform->program_name(), setup.process) == 0 ||
           (realpath("/proc/self/exe", program.text) &&
            strcmp(pt_path_base(program.text), setup.process) == 0);
}

/* GFXReconstruct 0.9.18 captures every process that inherits its settings, all to one file. So each
 * process puts in its own: the loader opens all the layers before any reads its settings. The agent
 * has set each variable already, so the list that other threads may be reading does not move. */
static void set_own_variables(bool chosen)
{
    PT_EACH (variable, chosen ? &setup.chosen : &setup.others)
        putenv(*variable);
    if (*setup.captures && !*setup.listener)
        setenv("GFXRECON_CAPTURE_FILE", pt_path_of("%s/%d.gfxr", setup.captures, getpid()).text, 1);
}

void pt_setup_stand_by(void)
{
    setup.holds = setup.live = false;
    setup.source = PT_SOURCE_APP;
    setup.records = setup.listener = "";
}

void pt_setup_read(const struct pt_platform *platform)
{
    struct pt_error unused; /* the agent notices that the layer never reports */
    struct pt_reader reader = {0};
    struct pt_record record;
    pt_bytes file = {0};
    this_platform = platform;
    adds_usage = !getenv(PT_PLAIN_USAGE_VARIABLE);
    if (pt_file_read(platform->setup_path().text, PT_RPC_MAX_BYTES, &file, &unused) &&
        pt_reader_feed(&reader, file.items, file.count, &unused) &&
        pt_reader_next_record(&reader, &record, &unused) == PT_READ_MESSAGE &&
        record.type == PT_RECORD_SETUP) {
        setup = record.as.setup;
        const bool chosen = is_chosen_process();
        set_own_variables(chosen);
        if (!chosen)
            pt_setup_stand_by();
    }
    pt_reader_free(&reader);
    PT_VEC_FREE(&file);
}

const struct pt_setup *pt_setup(void)
{
    return &setup;
}

bool pt_setup_adds_usage(void)
{
    return adds_usage;
}

const struct pt_platform *pt_platform(void)
{
    return this_platform;
}
