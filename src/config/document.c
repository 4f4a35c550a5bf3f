/* Built from libyaml's events, since its own loader has no limits. */
#include "config/document.h"

#include "config/names.h"

#include <string.h>
#include <yaml.h>

struct reader {
    yaml_parser_t parser;
    struct pt_document *document;
    pt_bytes yaml;
    size_t weight;
    struct pt_node place; /* of the last event */
    struct pt_error *err;
};

static bool next_event(struct reader *reader, yaml_event_t *event)
{
    const yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(&reader->parser, event)) {
        reader->place.line = event->start_mark.line + 1;
        return true;
    }
    if (!parser->problem)
        return PT_FAIL_MEMORY(reader->err);
    pt_error_set(reader->err, "%s", parser->problem);
    reader->place.line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < PT_MIN(parser->problem_offset, reader->yaml.count); i++)
            reader->place.line += reader->yaml.items[i] == '\n';
        pt_error_append(reader->err, "; save the file as UTF-8 text");
        return false;
    }
    if (parser->context && parser->context_mark.line != parser->problem_mark.line)
        pt_error_append(reader->err, " %s from line %zu", parser->context,
                        parser->context_mark.line + 1);
    pt_error_append(reader->err, "; indent with spaces, never tabs, quote a value that has signs "
                                 "in it, and leave out ``` lines");
    return false;
}

static bool within_limits(struct reader *reader, size_t weight, size_t depth)
{
    reader->weight += weight;
    if (depth > PT_YAML_MAX_DEPTH)
        return PT_FAIL(reader->err, "it is nested deeper than the limit of %d", PT_YAML_MAX_DEPTH);
    return reader->weight <= PT_YAML_MAX_NODES ||
           PT_FAIL(reader->err, "with its aliases written out, it passes the limit of %d values",
                   PT_YAML_MAX_NODES);
}

static const struct pt_node *follow_alias(struct reader *reader, const char *name, size_t depth)
{
    for (size_t i = reader->document->nodes.count; i-- > 0;) {
        const struct pt_node *node = reader->document->nodes.items[i];
        /* One that is still being read has no weight, so nothing can hold itself. */
        if (node->weight && strcmp(node->anchor, name) == 0)
            return within_limits(reader, node->weight, depth + node->height) ? node : NULL;
    }
    pt_error_set(reader->err, "no &%s ends before *%s; if it is a pattern, put it in quotes", name,
                 name);
    return NULL;
}

static struct pt_node *add_node(struct reader *reader, enum pt_node_kind kind,
                                const yaml_char_t *text, const yaml_char_t *anchor)
{
    struct pt_node *node = malloc(sizeof *node);
    if (node && PT_APPEND(&reader->document->nodes, node)) {
        *node = reader->place;
        node->kind = kind;
        node->text = strdup(text ? (const char *)text : "");
        node->anchor = strdup(anchor ? (const char *)anchor : "");
        if (node->text && node->anchor)
            return node;
    } else {
        free(node);
    }
    pt_error_set(reader->err, "out of memory");
    return NULL;
}

static struct pt_node *add_scalar(struct reader *reader, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length) {
        pt_error_set(reader->err, "a value cannot hold a NUL character");
        return NULL;
    }
    bool blank = event->data.scalar.plain_implicit &&
                 (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
    return add_node(reader, blank ? PT_NODE_BLANK : PT_NODE_TEXT, event->data.scalar.value,
                    event->data.scalar.anchor);
}

/* `<<: *base` gives a map the members of another that it lacks. */
static bool merge(struct reader *reader, struct pt_node *map, const struct pt_node *base)
{
    if (base->kind != PT_NODE_MAP)
        return PT_FAIL(reader->err, "<< takes one map, such as *base");
    PT_EACH (member, &base->members) {
        bool given = false;
        PT_EACH (own, &map->members)
            given |= pt_same_name(own->key->text, member->key->text);
        if (!given && !PT_APPEND(&map->members, *member))
            return PT_FAIL_MEMORY(reader->err);
    }
    return true;
}

static bool read_node(struct reader *reader, size_t depth, const struct pt_node **out);

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool read_members(struct reader *reader, struct pt_node *node, size_t depth)
{
    for (const struct pt_node *base = NULL;;) {
        struct pt_member member = {0};
        if (node->kind == PT_NODE_MAP && !read_node(reader, depth, &member.key))
            return false;
        if ((node->kind == PT_NODE_LIST || member.key) && !read_node(reader, depth, &member.value))
            return false;
        if (!member.value)
            return !base || merge(reader, node, base);
        node->height = PT_MAX(node->height, member.value->height + 1);
        if (member.key && !base && strcmp(member.key->text, "<<") == 0)
            base = member.value;
        else if (!PT_APPEND(&node->members, member))
            return PT_FAIL_MEMORY(reader->err);
    }
}

/* *out is NULL at the end of a list, a map or the document. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool read_node(struct reader *reader, size_t depth, const struct pt_node **out)
{
    yaml_event_t event;
    if (!next_event(reader, &event))
        return false;
    size_t before = reader->weight;
    struct pt_node *node = NULL;
    bool ended = false;
    *out = NULL;
    if (event.type == YAML_ALIAS_EVENT)
        *out = follow_alias(reader, (const char *)event.data.alias.anchor, depth);
    else if (event.type == YAML_SCALAR_EVENT)
        node = add_scalar(reader, &event);
    else if (event.type == YAML_SEQUENCE_START_EVENT)
        node = add_node(reader, PT_NODE_LIST, NULL, event.data.sequence_start.anchor);
    else if (event.type == YAML_MAPPING_START_EVENT)
        node = add_node(reader, PT_NODE_MAP, NULL, event.data.mapping_start.anchor);
    else
        ended = true;
    yaml_event_delete(&event);
    if (!node)
        return ended || *out;
    /* A long text counts for more, so that aliases cannot multiply it. */
    if (!within_limits(reader, 1 + strlen(node->text) / 256, depth) ||
        (node->kind >= PT_NODE_LIST && !read_members(reader, node, depth + 1)))
        return false;
    node->weight = reader->weight - before;
    *out = node;
    return true;
}

static bool read_stream(struct reader *reader)
{
    struct pt_document *document = reader->document;
    document->root = add_node(reader, PT_NODE_BLANK, NULL, NULL);
    for (yaml_event_t event; document->root && next_event(reader, &event);) {
        yaml_event_type_t type = event.type;
        const struct pt_node *root = NULL;
        yaml_event_delete(&event);
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (type == YAML_DOCUMENT_START_EVENT && !read_node(reader, 0, &root))
            return false;
        if (!root || root->kind == PT_NODE_BLANK)
            continue;
        if (document->root->kind != PT_NODE_BLANK) {
            reader->place.line = root->line;
            return PT_FAIL(reader->err, "a second document starts here; remove the --- above it");
        }
        document->root = root;
    }
    return false;
}

/* Text pasted from a web page has no-break spaces, which YAML takes for letters. */
static bool copy_with_plain_spaces(const uint8_t *yaml, size_t size, pt_bytes *out)
{
    bool is_utf16 = size && yaml[0] >= 0xfe;
    if (!PT_RESERVE(out, size + 1))
        return false;
    for (size_t i = 0; i < size; i++) {
        bool no_break = !is_utf16 && i + 1 < size && yaml[i] == 0xc2 && yaml[i + 1] == 0xa0;
        out->items[out->count++] = no_break ? ' ' : yaml[i];
        i += no_break;
    }
    return true;
}

bool pt_document_parse(struct pt_document *document, const uint8_t *yaml, size_t size,
                       const char *file, struct pt_error *err)
{
    struct reader reader = {.document = document, .place = {.file = file, .line = 1}, .err = err};
    *document = (struct pt_document){0};
    if (!yaml_parser_initialize(&reader.parser))
        return PT_FAIL_MEMORY(err);
    bool ok = copy_with_plain_spaces(yaml, size, &reader.yaml) || PT_FAIL_MEMORY(err);
    if (ok) {
        yaml_parser_set_input_string(&reader.parser, reader.yaml.items, reader.yaml.count);
        ok = read_stream(&reader) || pt_node_blame(&reader.place, err);
    }
    yaml_parser_delete(&reader.parser);
    PT_VEC_FREE(&reader.yaml);
    return ok;
}

void pt_document_free(struct pt_document *document)
{
    PT_EACH (node, &document->nodes) {
        free((*node)->text);
        free((*node)->anchor);
        PT_VEC_FREE(&(*node)->members);
        free(*node);
    }
    PT_VEC_FREE(&document->nodes);
    document->root = NULL;
}
