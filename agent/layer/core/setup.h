/* What the agent asked of the layer in this process. It never changes once it is read. */
#ifndef PT_LAYER_SETUP_H
#define PT_LAYER_SETUP_H
#include "base/file.h"
#include "wire/records.h"

/* What differs between Linux and Android. */
struct pt_platform {
    struct pt_path (*setup_path)(void); /* empty if there is none */
    const char *(*program_name)(void);
    /* RenderDoc's library, if the loader has loaded it; or NULL, with *err set. */
    void *(*renderdoc)(struct pt_error *err);
    struct pt_path (*renderdoc_folder)(void); /* which gets RenderDoc's file */
};

/* Call it once, before all else. */
void pt_setup_read(const struct pt_platform *platform);
/* Call it straight afterwards, if no agent can be reached. */
void pt_setup_stand_by(void);
/* No string in it is NULL. In a process that the agent does not follow, it neither holds nor is
 * live, and it names no way to the agent. */
const struct pt_setup *pt_setup(void);
const struct pt_platform *pt_platform(void);

bool pt_setup_adds_usage(void); /* for copies, to images */

static inline bool pt_setup_measures(void)
{
    return pt_setup()->holds || pt_setup()->live;
}

static inline bool pt_setup_is_replay(void)
{
    return pt_setup()->source == PT_SOURCE_REPLAY;
}
#endif
