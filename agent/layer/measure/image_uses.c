#include "agent/layer/measure/image_uses.h"

struct cached {
    struct pt_reflection reflection;
    bool is_known;
};

const struct pt_reflection *pt_reflection_of(struct pt_map *reflections,
                                             const struct pt_module *module)
{
    struct cached *cached = pt_map_get(reflections, (uintptr_t)module);
    if (!cached) {
        cached = malloc(sizeof *cached);
        if (!cached || !pt_map_put(reflections, (uintptr_t)module, cached)) {
            free(cached);
            return NULL;
        }
        cached->is_known =
            pt_reflect(module->code, module->size / sizeof *module->code, &cached->reflection);
    }
    return cached->is_known ? &cached->reflection : NULL;
}

static void free_cached(void *cached)
{
    pt_reflection_free(&((struct cached *)cached)->reflection);
    free(cached);
}

void pt_reflections_free(struct pt_map *reflections)
{
    pt_map_free(reflections, free_cached);
}

struct search {
    struct pt_map *reflections;
    uint32_t set;
    const struct pt_descriptor *descriptor;
    struct pt_descriptor_use own, later; /* of its binding, and of those after it */
    bool fits;                           /* it surely lies in its own binding */
    bool is_blind;
};

static void search_module(struct search *search, const struct pt_reflection *reflection)
{
    const struct pt_descriptor *descriptor = search->descriptor;
    PT_EACH (variable, &reflection->variables) {
        if (variable->set != search->set || variable->binding < descriptor->binding)
            continue;
        const bool is_own = variable->binding == descriptor->binding;
        struct pt_descriptor_use *use = is_own ? &search->own : &search->later;
        search->fits |= is_own && descriptor->element < variable->elements;
        use->reads |= variable->reads;
        use->writes |= variable->writes;
        if (variable->reads || variable->writes)
            use->name = variable->name;
    }
}

static void search_pipeline(struct search *search, const struct pt_known_pipeline *pipeline)
{
    PT_EACH (library, &pipeline->libraries)
        search_pipeline(search, *library);
    PT_EACH (module, &pipeline->modules) {
        const struct pt_reflection *reflection =
            *module ? pt_reflection_of(search->reflections, *module) : NULL;
        search->is_blind |= !reflection;
        if (reflection)
            search_module(search, reflection);
    }
}

struct pt_descriptor_use pt_descriptor_use(struct pt_map *reflections,
                                           const struct pt_known_pipeline *pipeline, uint32_t set,
                                           const struct pt_descriptor *descriptor)
{
    struct search search = {reflections, set, descriptor, .own.name = "", .is_blind = !pipeline};
    if (pipeline)
        search_pipeline(&search, pipeline);
    struct pt_descriptor_use use = search.own;
    if (descriptor->may_run_on && !search.fits) {
        use.reads |= search.later.reads;
        use.writes |= search.later.writes;
        use.name = "";
    }
    use.reads |= search.is_blind;
    use.writes = descriptor->is_storage && (use.writes || search.is_blind);
    return use;
}
