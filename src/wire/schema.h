/* Describes a C struct as a MessagePack map, so that one table packs, unpacks and frees it.
 * Readers skip keys that they do not know, and a missing key reads as zero or "". */
#ifndef PT_WIRE_SCHEMA_H
#define PT_WIRE_SCHEMA_H
#include "base/error.h"
#include "base/vec.h"

#include <msgpack.h>

enum pt_field_type {
    PT_FIELD_BOOL,
    PT_FIELD_U32,
    PT_FIELD_U64,
    PT_FIELD_F64,
    PT_FIELD_STRING, /* char *, kept byte for byte: a path or an argument */
    PT_FIELD_TEXT,   /* char *, for people to read */
    PT_FIELD_BYTES,  /* pt_bytes */
    PT_FIELD_ENUM,   /* travels as its name */
    PT_FIELD_STRUCT,
};

struct pt_field {
    const char *key;
    size_t offset;
    enum pt_field_type type;
    bool list;                      /* a PT_VEC of the type */
    const struct pt_schema *schema; /* of a struct */
    const char *const *names;       /* of an enum, up to a NULL */
};

struct pt_schema {
    size_t size;
    const struct pt_field *fields; /* up to one without a key */
};

/* `name` is the key in profiles and in the protocol, so it never changes. The rest are the type and
 * initialisers, such as `.list = true`. */
#define PT_FIELD_AS(owner, member, name, ...)                                                      \
    {                                                                                              \
        .key = name, .offset = offsetof(struct owner, member), .type = PT_FIELD_##__VA_ARGS__      \
    }
/* For a member whose name is its key. */
#define PT_FIELD(owner, member, ...) PT_FIELD_AS(owner, member, #member, __VA_ARGS__)
#define PT_SCHEMA(owner, ...)                                                                      \
    const struct pt_schema owner##_schema = {sizeof(struct owner),                                 \
                                             (const struct pt_field[]){__VA_ARGS__, {0}}}

/* A NULL string packs as "". Errors are left to the packer's callback to remember. */
void pt_schema_pack(const struct pt_schema *schema, const void *object, msgpack_packer *packer);
/* Fills *object, which then owns its strings (never NULL) and lists. On failure it owns nothing. */
bool pt_schema_unpack(const struct pt_schema *schema, const msgpack_object *map, void *object,
                      struct pt_error *err);
/* Frees what the object owns, and zeroes it. */
void pt_schema_free(const struct pt_schema *schema, void *object);
/* Calls `edit` on every text field at any depth. */
void pt_schema_edit_text(const struct pt_schema *schema, void *object, void (*edit)(char *text));
/* In bytes, no less than an unpacked object takes in memory, or when it is packed again. */
size_t pt_schema_weight(const struct pt_schema *schema, const void *object);

bool pt_msgpack_is(const msgpack_object *object, const char *string);
#endif
