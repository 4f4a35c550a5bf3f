#include "config/catalogue.h"

#include <strings.h>
#include <yaml.h>

static size_t line_of(const yaml_node_t *node)
{
    return node->start_mark.line + 1;
}

static char *text_of(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (char *)node->data.scalar.value : "";
}

static yaml_node_t *member(yaml_document_t *document, const yaml_node_t *map, const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE)
        return NULL;
    for (yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
         pair++)
        if (strcasecmp(text_of(yaml_document_get_node(document, pair->key)), key) == 0)
            return yaml_document_get_node(document, pair->value);
    return NULL;
}

static bool read_counter(yaml_document_t *document, const yaml_node_t *node,
                         struct pt_counter *counter, struct pt_error *err)
{
    char *type;
    const struct {
        const char *key;
        char **value;
    } fields[] = {{"id", &counter->id},
                  {"name", &counter->name},
                  {"type", &type},
                  {"units", &counter->units},
                  {"description", &counter->description}};
    for (size_t i = 0; i < PT_COUNT(fields); i++) {
        *fields[i].value = text_of(member(document, node, fields[i].key));
        if (!**fields[i].value)
            return PT_FAIL(err, "line %zu: the counter has no %s", line_of(node), fields[i].key);
    }
    for (counter->type = 0; pt_counter_type_names[counter->type]; counter->type++)
        if (strcasecmp(type, pt_counter_type_names[counter->type]) == 0)
            return true;
    return PT_FAIL(err, "line %zu: the type must be sum or avg",
                   line_of(member(document, node, "type")));
}

static bool read_counters(yaml_document_t *document, pt_counter_visitor *visit, void *context,
                          struct pt_error *err)
{
    yaml_node_t *list = member(document, yaml_document_get_root_node(document), "counters");
    if (!list || list->type != YAML_SEQUENCE_NODE)
        return PT_FAIL(err, "there is no list named counters");
    for (yaml_node_item_t *item = list->data.sequence.items.start;
         item < list->data.sequence.items.top; item++) {
        struct pt_counter counter = {0};
        if (!read_counter(document, yaml_document_get_node(document, *item), &counter, err) ||
            !visit(context, &counter, err))
            return false;
    }
    return true;
}

bool pt_catalogue_parse(const uint8_t *yaml, size_t size, pt_counter_visitor *visit, void *context,
                        struct pt_error *err)
{
    yaml_parser_t parser;
    yaml_document_t document;
    if (!yaml_parser_initialize(&parser))
        return PT_FAIL_MEMORY(err);
    yaml_parser_set_input_string(&parser, yaml, size);
    bool ok = yaml_parser_load(&parser, &document);
    if (ok) {
        ok = read_counters(&document, visit, context, err);
        yaml_document_delete(&document);
    } else {
        pt_error_set(err, "line %zu: %s", parser.problem_mark.line + 1,
                     parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return ok;
}

bool pt_catalogue_visit(pt_counter_visitor *visit, void *context, struct pt_error *err)
{
    static const uint8_t built_in[] = {
#include "config/counters.yaml.inc"
    };
    if (pt_catalogue_parse(built_in, sizeof built_in, visit, context, err))
        return true;
    pt_error_prefix(err, "config/counters.yaml");
    return false;
}
