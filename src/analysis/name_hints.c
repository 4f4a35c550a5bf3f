#include "analysis/name_hints.h"

#include "analysis/flow.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    /* So that a huge frame is named in linear time. */
    MOST_PIPELINES = 16,
    MOST_SHADERS = 8,
    MOST_READERS = 16,
    MOST_READS = 1024,
    MOST_NAMES = 64,
};

static bool is_generic_word(const char *word, size_t length)
{
    static const char *const words[] = {
        "attachment", "buffer",   "col",       "color",    "colour",   "data",   "dest",   "dst",
        "final",      "frag",     "fragcolor", "fragment", "fs",       "gl",     "image",  "img",
        "in",         "input",    "main",      "out",      "outcolor", "output", "param",  "ps",
        "result",     "rt",       "sampler",   "source",   "src",      "sv",     "target", "tex",
        "texture",    "textures", "var",       "entry",    "point"};
    for (size_t i = 0; i < PT_COUNT(words); i++)
        if (length == strlen(words[i]) && strncasecmp(word, words[i], length) == 0)
            return true;
    return length < 2;
}

static bool is_letter(char byte)
{
    return isalpha((unsigned char)byte) || byte & 0x80;
}

bool pt_name_is_generic(const char *name)
{
    for (size_t length; *name; name += PT_MAX(length, 1)) {
        if (strspn(name, "0123456789") > 2) /* a size, and no mere index */
            return false;
        length = 0;
        while (is_letter(name[length]) && !(length && isupper((unsigned char)name[length]) &&
                                            islower((unsigned char)name[length - 1])))
            length++;
        if (!is_generic_word(name, length))
            return false;
    }
    return true;
}

/* Without a prefix that only says that it is an input or an output. */
static const char *bare(const char *name)
{
    static const char *const prefixes[] = {"o_", "out_", "u_", "in_"};
    for (size_t i = 0; i < PT_COUNT(prefixes); i++)
        if (pt_starts_with(name, prefixes[i]))
            return name + strlen(prefixes[i]);
    return name;
}

struct subject {
    const struct pt_summary *summary;
    const struct pt_stage *stage;
};

static void add_image(struct subject of, uint32_t number, struct pt_name_hints *hints)
{
    const struct pt_image_info *image = pt_profile_image(of.summary->profile, number);
    if (image)
        pt_name_hints_add(hints, image->name);
}

static void by_targets(struct subject of, struct pt_name_hints *hints)
{
    const struct pt_work *work = of.stage->work;
    PT_EACH (one, &work->attachments)
        if (pt_attachment_names_pass(work, one))
            add_image(of, one->image, hints);
    for (size_t i = 0; !work->attachments.count && i < PT_MIN(work->writes.count, MOST_NAMES); i++)
        add_image(of, work->writes.items[i], hints);
    add_image(of, work->target, hints);
}

static const struct pt_pipeline *pipeline_at(struct subject of, size_t place)
{
    const pt_u32s *numbers = &of.stage->work->pipelines;
    return place < PT_MIN(numbers->count, MOST_PIPELINES)
               ? pt_profile_pipeline(of.summary->profile, numbers->items[place])
               : NULL;
}

static void add_pipeline(const struct pt_pipeline *pipeline, struct pt_name_hints *hints)
{
    const char *name = pipeline->name;
    for (size_t i = 0; !*name && i < PT_MIN(pipeline->shaders.count, MOST_SHADERS); i++) {
        const struct pt_shader *shader = &pipeline->shaders.items[i];
        if (strcmp(shader->stage, "fragment") == 0 || strcmp(shader->stage, "compute") == 0)
            name = shader->name;
    }
    pt_name_hints_add(hints, name);
}

static void by_pipelines(struct subject of, struct pt_name_hints *hints)
{
    const struct pt_pipeline *pipeline;
    for (size_t i = 0; (pipeline = pipeline_at(of, i)); i++)
        add_pipeline(pipeline, hints);
}

/* It says what the stage does, where a target only says where. */
static void by_sole_pipeline(struct subject of, struct pt_name_hints *hints)
{
    const struct pt_pipeline *pipeline = pipeline_at(of, 0);
    if (pipeline && of.stage->work->pipelines.count == 1)
        pt_name_hints_add(hints, pipeline->name);
}

/* The fragment shader, which comes last, tells most. */
static void add_variables(const struct pt_pipeline *pipeline, bool outputs,
                          struct pt_name_hints *hints)
{
    for (size_t i = PT_MIN(pipeline->shaders.count, MOST_SHADERS); i-- > 0;) {
        const struct pt_shader *shader = &pipeline->shaders.items[i];
        const pt_strings *names = outputs ? &shader->outputs : &shader->samplers;
        for (size_t n = 0; n < PT_MIN(names->count, MOST_NAMES); n++)
            if (!pt_name_is_generic(names->items[n]))
                pt_name_hints_add(hints, bare(names->items[n]));
    }
}

/* One draw's name for its output does not speak for a pass whose other draws have none. */
static void by_outputs(struct subject of, struct pt_name_hints *hints)
{
    const struct pt_pipeline *pipeline;
    for (size_t i = 0; (pipeline = pipeline_at(of, i)); i++) {
        struct pt_name_hints own = {0};
        add_variables(pipeline, true, &own);
        if (!own.count) {
            *hints = (struct pt_name_hints){.lead = ""};
            return;
        }
        add_variables(pipeline, true, hints);
    }
}

bool pt_pass_presents(const struct pt_profile *profile, const struct pt_work *pass)
{
    PT_EACH (one, &pass->attachments) {
        const struct pt_image_info *image = pt_profile_image(profile, one->image);
        if (image && image->presented)
            return true;
    }
    return false;
}

/* That a scene goes straight to the window tells more than the textures of its materials. */
static void by_samplers(struct subject of, struct pt_name_hints *hints)
{
    const struct pt_pipeline *pipeline;
    if (of.stage->work->pipelines.count > 1 &&
        pt_pass_presents(of.summary->profile, of.stage->work))
        return;
    hints->lead = "from ";
    for (size_t i = 0; (pipeline = pipeline_at(of, i)); i++)
        add_variables(pipeline, false, hints);
}

static bool is_depth_beside_colour(const struct pt_work *work, uint32_t image)
{
    bool has_colour = false, is_depth = false;
    PT_EACH (one, &work->attachments) {
        has_colour |= strcmp(one->role, "color") == 0;
        is_depth |= one->image == image && strcmp(one->role, "depth") == 0;
    }
    return has_colour && is_depth;
}

const char *pt_read_name(const struct pt_work *work, uint32_t image)
{
    for (size_t i = 0; i < PT_MIN(PT_MIN(work->reads.count, work->read_as.count), MOST_READS); i++)
        if (work->reads.items[i] == image)
            return pt_name_is_generic(work->read_as.items[i]) ? "" : bare(work->read_as.items[i]);
    return "";
}

/* What later shaders call the images that it writes: the first telling name for each. */
static void by_readers(struct subject of, struct pt_name_hints *hints)
{
    const pt_flow_view links = pt_flow_links(of.summary, of.stage, PT_FLOW_WRITES);
    uint32_t named = 0;
    for (size_t i = 0; i < PT_MIN(links.count, MOST_READERS); i++) {
        const struct pt_flow_link *link = &links.items[i];
        if (link->other == PT_NO_STAGE || link->image == named ||
            is_depth_beside_colour(of.stage->work, link->image))
            continue;
        const struct pt_work *reader = of.summary->stages.items[link->other].work;
        const char *name = pt_read_name(reader, link->image);
        pt_name_hints_add(hints, name);
        named = *name ? link->image : named;
    }
}

struct pt_name_hints pt_name_hints_of(const struct pt_summary *summary,
                                      const struct pt_stage *stage)
{
    static void (*const sources[])(struct subject, struct pt_name_hints *) = {
        by_sole_pipeline, by_targets, by_pipelines, by_outputs, by_readers, by_samplers};
    struct pt_name_hints hints = {.lead = ""};
    const struct subject subject = {summary, stage};
    if (stage->work->kind == PT_WORK_TRANSFER)
        by_targets(subject, &hints);
    else
        for (size_t i = 0; !hints.count && i < PT_COUNT(sources); i++)
            sources[i](subject, &hints);
    return hints;
}

struct pt_name_hints pt_pipeline_hints(const struct pt_pipeline *pipeline)
{
    struct pt_name_hints hints = {.lead = ""};
    if (pipeline)
        add_pipeline(pipeline, &hints);
    if (pipeline && !hints.count) {
        hints.lead = "from ";
        add_variables(pipeline, false, &hints);
    }
    return hints;
}
