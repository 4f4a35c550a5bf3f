#include "agent/common/setup.h"

#include "agent/common/channel.h"

static struct pt_hello setup = {
    .version = "", .who = "", .gpu = "", .gfxreconstruct = "", .renderdoc = "", .angle = ""};

const struct pt_hello *pt_agent_setup(void)
{
    return &setup;
}

bool pt_setup_take(struct pt_hello *hello, struct pt_error *err)
{
    if (hello->protocol != PT_PROTOCOL_VERSION)
        return PT_FAIL(err,
                       "the agent speaks protocol %d and the host %u; install the same passtime "
                       "for both",
                       PT_PROTOCOL_VERSION, hello->protocol);
    /* Never freed: the environment points into it. */
    setup = *hello;
    *hello = (struct pt_hello){0};
    pt_channel_set_patience(setup.patience_s);
    return true;
}
