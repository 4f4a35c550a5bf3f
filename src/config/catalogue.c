#include "config/catalogue.h"

#include "config/document.h"

#include <string.h>
#include <strings.h>

static bool visit_counter(const struct pt_node *node, pt_counter_visitor *visit, void *context,
                          struct pt_error *err)
{
    static const char *const keys[] = {"type", "id", "name", "units", "description", "shown", NULL};
    enum {
        SHOWN = 5 /* the first key that may be left out */
    };
    const struct pt_node *values[PT_COUNT(keys)];
    if (!pt_node_fields(node, "id: input_vertices", keys, values, err))
        return false;
    for (size_t i = 0; i < SHOWN; i++)
        if (values[i]->kind != PT_NODE_TEXT)
            return PT_FAIL_AT(node, err, "the counter has no %s", keys[i]);
    const bool optional = values[SHOWN]->kind == PT_NODE_TEXT;
    if (optional && strcmp(values[SHOWN]->text, "if_used") != 0)
        return PT_FAIL_AT(values[SHOWN], err, "shown must be if_used, or be left out");
    struct pt_counter counter = {.id = values[1]->text,
                                 .name = values[2]->text,
                                 .units = values[3]->text,
                                 .description = values[4]->text,
                                 .optional = optional};
    for (; pt_counter_type_names[counter.type]; counter.type++)
        if (strcasecmp(values[0]->text, pt_counter_type_names[counter.type]) == 0)
            return visit(context, &counter, err);
    return PT_FAIL_AT(values[0], err, "the type must be sum or avg");
}

bool pt_catalogue_parse(const uint8_t *yaml, size_t size, pt_counter_visitor *visit, void *context,
                        struct pt_error *err)
{
    struct pt_document document;
    const struct pt_node *list = NULL;
    bool ok = pt_document_parse(&document, yaml, size, "counters.yaml", err) &&
              pt_node_fields(document.root, "counters:", (const char *[]){"counters", NULL}, &list,
                             err) &&
              (list->kind == PT_NODE_LIST || PT_FAIL(err, "there is no list named counters"));
    for (size_t i = 0; ok && i < list->members.count; i++)
        ok = visit_counter(list->members.items[i].value, visit, context, err);
    pt_document_free(&document);
    return ok;
}

bool pt_catalogue_visit(pt_counter_visitor *visit, void *context, struct pt_error *err)
{
    static const uint8_t built_in[] = {
#include "config/counters.yaml.inc"
    };
    return pt_catalogue_parse(built_in, sizeof built_in, visit, context, err);
}
