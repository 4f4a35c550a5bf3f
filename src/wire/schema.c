#include "wire/schema.h"

#include <string.h>

/* The layout of every PT_VEC. Lists are copied in and out of it, never cast to it. */
typedef PT_VEC(char) any_list;

static any_list list_at(const void *place)
{
    any_list list;
    memcpy(&list, place, sizeof list);
    return list;
}

static size_t item_size(const struct pt_field *field)
{
    static const size_t sizes[] = {
        [PT_FIELD_BOOL] = sizeof(bool),      [PT_FIELD_U32] = sizeof(uint32_t),
        [PT_FIELD_U64] = sizeof(uint64_t),   [PT_FIELD_F64] = sizeof(double),
        [PT_FIELD_STRING] = sizeof(char *),  [PT_FIELD_TEXT] = sizeof(char *),
        [PT_FIELD_BYTES] = sizeof(pt_bytes), [PT_FIELD_ENUM] = sizeof(unsigned),
    };
    return field->type == PT_FIELD_STRUCT ? field->schema->size : sizes[field->type];
}

/* A field's values, whether it is a list or a single one. */
static any_list values_of(const struct pt_field *field, const void *object)
{
    char *place = (char *)object + field->offset;
    return field->list ? list_at(place) : (any_list){.items = place, .count = 1};
}

bool pt_msgpack_is(const msgpack_object *object, const char *string)
{
    return object->type == MSGPACK_OBJECT_STR && object->via.str.size == strlen(string) &&
           memcmp(object->via.str.ptr, string, object->via.str.size) == 0;
}

static void pack_string(const char *string, msgpack_packer *packer)
{
    msgpack_pack_str_with_body(packer, string, string ? strlen(string) : 0);
}

static void pack_value(const struct pt_field *field, const void *value, msgpack_packer *packer)
{
    const pt_bytes *bytes = value;
    switch (field->type) {
    case PT_FIELD_BOOL:
        (*(const bool *)value ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case PT_FIELD_U32:
        msgpack_pack_uint32(packer, *(const uint32_t *)value);
        break;
    case PT_FIELD_U64:
        msgpack_pack_uint64(packer, *(const uint64_t *)value);
        break;
    case PT_FIELD_F64:
        msgpack_pack_double(packer, *(const double *)value);
        break;
    case PT_FIELD_STRING:
    case PT_FIELD_TEXT:
        pack_string(*(char *const *)value, packer);
        break;
    case PT_FIELD_BYTES:
        msgpack_pack_bin_with_body(packer, bytes->items, bytes->count);
        break;
    case PT_FIELD_ENUM:
        pack_string(field->names[*(const unsigned *)value], packer);
        break;
    case PT_FIELD_STRUCT:
        pt_schema_pack(field->schema, value, packer);
        break;
    }
}

void pt_schema_pack(const struct pt_schema *schema, const void *object, msgpack_packer *packer)
{
    size_t count = 0;
    while (schema->fields[count].key)
        count++;
    msgpack_pack_map(packer, count);
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        any_list values = values_of(field, object);
        pack_string(field->key, packer);
        if (field->list)
            msgpack_pack_array(packer, values.count);
        for (size_t i = 0; i < values.count; i++)
            pack_value(field, values.items + i * item_size(field), packer);
    }
}

static bool unpack_string(const msgpack_object *from, char **to, struct pt_error *err)
{
    *to = from && from->via.str.size ? strndup(from->via.str.ptr, from->via.str.size) : strdup("");
    return *to || PT_FAIL_MEMORY(err);
}

static bool has_type(const struct pt_field *field, const msgpack_object *from)
{
    bool whole = from->type == MSGPACK_OBJECT_POSITIVE_INTEGER;
    switch (field->type) {
    case PT_FIELD_BOOL:
        return from->type == MSGPACK_OBJECT_BOOLEAN;
    case PT_FIELD_U32:
        return whole && from->via.u64 <= UINT32_MAX;
    case PT_FIELD_U64:
        return whole;
    case PT_FIELD_F64:
        return whole || from->type == MSGPACK_OBJECT_FLOAT64 ||
               from->type == MSGPACK_OBJECT_FLOAT32;
    case PT_FIELD_BYTES:
        return from->type == MSGPACK_OBJECT_BIN;
    case PT_FIELD_STRUCT:
        return from->type == MSGPACK_OBJECT_MAP;
    default:
        return from->type == MSGPACK_OBJECT_STR;
    }
}

/* `from` is NULL for a missing key. */
static bool unpack_value(const struct pt_field *field, const msgpack_object *from, void *to,
                         struct pt_error *err)
{
    if (from && !has_type(field, from))
        return PT_FAIL(err, "the field '%s' has the wrong type", field->key);
    if (field->type == PT_FIELD_STRING || field->type == PT_FIELD_TEXT)
        return unpack_string(from, to, err);
    if (field->type == PT_FIELD_STRUCT)
        return pt_schema_unpack(field->schema, from, to, err);
    if (!from)
        return true;
    switch (field->type) {
    case PT_FIELD_BOOL:
        *(bool *)to = from->via.boolean;
        return true;
    case PT_FIELD_U32:
        *(uint32_t *)to = (uint32_t)from->via.u64;
        return true;
    case PT_FIELD_U64:
        *(uint64_t *)to = from->via.u64;
        return true;
    case PT_FIELD_F64:
        *(double *)to =
            from->type == MSGPACK_OBJECT_POSITIVE_INTEGER ? (double)from->via.u64 : from->via.f64;
        return true;
    case PT_FIELD_BYTES:
        return pt_bytes_append(to, from->via.bin.ptr, from->via.bin.size) || PT_FAIL_MEMORY(err);
    default:
        for (unsigned i = 0; field->names[i]; i++) {
            *(unsigned *)to = i;
            if (pt_msgpack_is(from, field->names[i]))
                return true;
        }
        return PT_FAIL(err, "the field '%s' has an unknown value", field->key);
    }
}

static bool unpack_list(const struct pt_field *field, const msgpack_object *from, void *to,
                        struct pt_error *err)
{
    if (!from)
        return true;
    if (from->type != MSGPACK_OBJECT_ARRAY)
        return PT_FAIL(err, "the field '%s' is not a list", field->key);
    size_t count = from->via.array.size;
    /* The spare element is the NULL that ends pt_strings. */
    any_list list = {calloc(count + 1, item_size(field)), count, count + 1};
    if (!list.items)
        return PT_FAIL_MEMORY(err);
    memcpy(to, &list, sizeof list);
    for (size_t i = 0; i < count; i++)
        if (!unpack_value(field, &from->via.array.ptr[i], list.items + i * item_size(field), err))
            return false;
    return true;
}

static const msgpack_object *look_up(const msgpack_object *map, const char *key)
{
    for (uint32_t i = 0; map && i < map->via.map.size; i++) {
        const msgpack_object_kv *entry = &map->via.map.ptr[i];
        if (pt_msgpack_is(&entry->key, key) && entry->val.type != MSGPACK_OBJECT_NIL)
            return &entry->val;
    }
    return NULL;
}

bool pt_schema_unpack(const struct pt_schema *schema, const msgpack_object *map, void *object,
                      struct pt_error *err)
{
    memset(object, 0, schema->size);
    if (map && map->type != MSGPACK_OBJECT_MAP)
        return PT_FAIL(err, "the message is not a map");
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        if (!(field->list ? unpack_list : unpack_value)(field, look_up(map, field->key),
                                                        (char *)object + field->offset, err)) {
            pt_schema_free(schema, object);
            return false;
        }
    }
    return true;
}

void pt_schema_free(const struct pt_schema *schema, void *object)
{
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        any_list values = values_of(field, object);
        for (size_t i = 0; i < values.count; i++) {
            void *value = values.items + i * item_size(field);
            if (field->type == PT_FIELD_STRING || field->type == PT_FIELD_TEXT)
                free(*(char **)value);
            else if (field->type == PT_FIELD_BYTES)
                free(((pt_bytes *)value)->items);
            else if (field->type == PT_FIELD_STRUCT)
                pt_schema_free(field->schema, value);
        }
        if (field->list)
            free(values.items);
    }
    memset(object, 0, schema->size);
}

void pt_schema_edit_text(const struct pt_schema *schema, void *object, void (*edit)(char *text))
{
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        if (field->type != PT_FIELD_TEXT && field->type != PT_FIELD_STRUCT)
            continue;
        any_list values = values_of(field, object);
        for (size_t i = 0; i < values.count; i++) {
            void *value = values.items + i * item_size(field);
            if (field->type == PT_FIELD_TEXT)
                edit(*(char **)value);
            else
                pt_schema_edit_text(field->schema, value, edit);
        }
    }
}

size_t pt_schema_weight(const struct pt_schema *schema, const void *object)
{
    /* No packed number or header is longer, and no block of the heap is shorter. */
    const size_t number_bytes = 9, block_bytes = 32;
    size_t weight = number_bytes;
    for (const struct pt_field *field = schema->fields; field->key; field++) {
        any_list values = values_of(field, object);
        weight += strlen(field->key) + (field->list ? 2 * block_bytes : 1);
        if (field->type <= PT_FIELD_F64) {
            weight += values.count * number_bytes;
            continue;
        }
        for (size_t i = 0; i < values.count; i++) {
            const void *value = values.items + i * item_size(field);
            if (field->type == PT_FIELD_STRING || field->type == PT_FIELD_TEXT)
                weight += strlen(*(char *const *)value);
            else if (field->type == PT_FIELD_BYTES)
                weight += ((const pt_bytes *)value)->count;
            else if (field->type == PT_FIELD_STRUCT)
                weight += pt_schema_weight(field->schema, value);
            weight += number_bytes + block_bytes;
        }
    }
    return weight;
}
