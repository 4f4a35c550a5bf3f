/* The one YAML reader: a document as a tree whose nodes know their place, for messages. */
#ifndef PT_CONFIG_DOCUMENT_H
#define PT_CONFIG_DOCUMENT_H
#include "base/error.h"
#include "base/vec.h"

#define PT_YAML_MAX_BYTES 262144
/* An alias counts as all that it stands for. */
#define PT_YAML_MAX_DEPTH 16
#define PT_YAML_MAX_NODES 10000
#define PT_YAML_MAX_KEYS 200 /* in one map */

enum pt_node_kind {
    PT_NODE_BLANK, /* nothing, null or ~ */
    PT_NODE_TEXT,
    PT_NODE_LIST,
    PT_NODE_MAP,
};

struct pt_member {
    const struct pt_node *key, *value; /* in a list, the key is NULL */
};

struct pt_node {
    enum pt_node_kind kind;
    char *text; /* as it was typed; "" for a list or a map */
    PT_VEC(struct pt_member) members;
    const char *file;
    size_t line; /* from 1 */
    /* For the reader: */
    char *anchor;
    size_t weight, height;
};

struct pt_document {
    const struct pt_node *root;
    PT_VEC(struct pt_node *) nodes;
};

/* Borrows `file`, which is for messages. Free the document also after a failure. */
bool pt_document_parse(struct pt_document *document, const uint8_t *yaml, size_t size,
                       const char *file, struct pt_error *err);
void pt_document_free(struct pt_document *document);

/* Puts the node's file and line before the message. Always false. */
bool pt_node_blame(const struct pt_node *node, struct pt_error *err);
#define PT_FAIL_AT(node, err, ...) (pt_error_set(err, __VA_ARGS__), pt_node_blame(node, err), false)

/* Whether it is blank, or a map with no name twice. `example` is one of its lines. */
bool pt_node_check_map(const struct pt_node *node, const char *example, struct pt_error *err);
/* The same, and gives the value of each of the `keys`, which end with NULL. An absent one is
 * blank, and any other key is a mistake. */
bool pt_node_fields(const struct pt_node *node, const char *example, const char *const *keys,
                    const struct pt_node **values, struct pt_error *err);
/* One value, or "" for a blank. It belongs to the document. */
bool pt_node_text(const struct pt_node *node, const char **out, struct pt_error *err);
/* Appends a list's values, or the words of a line that is quoted as in a shell. */
bool pt_node_words(const struct pt_node *node, pt_strings *out, struct pt_error *err);
/* Appends NAME=VALUE for each in a map, in a list, or alone. */
bool pt_node_env(const struct pt_node *node, pt_strings *out, struct pt_error *err);
/* Appends one variable, if it has the form NAME=VALUE. */
bool pt_env_add(pt_strings *env, const char *entry, struct pt_error *err);
#endif
