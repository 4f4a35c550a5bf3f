#include "agent/layer/objects/reflection.h"

#include <string.h>

/* From the SPIR-V specification. */
enum {
    MAGIC = 0x07230203,
    BOUND_WORD = 3,
    HEADER_WORDS = 5,
    MOST_IDS = 4194303,

    OP_NAME = 5,
    OP_LINE = 8,
    OP_EXT_INST = 12,
    OP_TYPE_ARRAY = 28,
    OP_TYPE_RUNTIME_ARRAY = 29,
    OP_TYPE_POINTER = 32,
    OP_CONSTANT = 43,
    OP_FUNCTION = 54,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_IN_BOUNDS_ACCESS_CHAIN = 66,
    OP_DECORATE = 71,
    OP_DECORATION_GROUP = 73,
    OP_VECTOR_SHUFFLE = 79,
    OP_COMPOSITE_EXTRACT = 81,
    OP_COMPOSITE_INSERT = 82,
    OP_COPY_OBJECT = 83,
    OP_IMAGE_READ = 98,
    OP_IMAGE_WRITE = 99,
    OP_IMAGE_QUERY_SIZE = 104,
    OP_LOOP_MERGE = 246,
    OP_SWITCH = 251,

    CLASS_UNIFORM_CONSTANT = 0,
    CLASS_OUTPUT = 3,

    NON_WRITABLE = 24,
    NON_READABLE = 25,
    LOCATION = 30,
    BINDING = 33,
    DESCRIPTOR_SET = 34,
};

struct id {
    const char *name;
    uint32_t set, binding;
    uint32_t number;   /* a constant's value, or the elements of an array or of a pointer to one */
    uint32_t variable; /* that its value comes from, counted from 1; or 0 */
    bool has_location, is_unwritable, is_unreadable;
};

struct reader {
    struct id *ids;
    uint32_t bound;
    struct pt_reflection *out;
    const uint32_t *words; /* of the instruction */
    size_t length;
    bool in_functions;
};

static uint32_t word(const struct reader *reader, size_t index)
{
    return index < reader->length ? reader->words[index] : 0;
}

/* One that is out of bounds gives a spare entry. */
static struct id *id_at(const struct reader *reader, size_t index)
{
    return &reader->ids[PT_MIN(word(reader, index), reader->bound)];
}

static void decorate(const struct reader *reader)
{
    struct id *id = id_at(reader, 1);
    const uint32_t decoration = word(reader, 2);
    id->is_unwritable |= decoration == NON_WRITABLE;
    id->is_unreadable |= decoration == NON_READABLE;
    id->has_location |= decoration == LOCATION;
    if (decoration == BINDING)
        id->binding = word(reader, 3);
    else if (decoration == DESCRIPTOR_SET)
        id->set = word(reader, 3);
}

static bool add_variable(const struct reader *reader)
{
    struct id *id = id_at(reader, 2);
    if (word(reader, 3) == CLASS_OUTPUT && id->has_location && id->name && *id->name)
        return PT_APPEND(&reader->out->outputs, id->name);
    if (word(reader, 3) != CLASS_UNIFORM_CONSTANT)
        return true;
    id->variable = (uint32_t)reader->out->variables.count + 1;
    return PT_APPEND(&reader->out->variables,
                     (struct pt_image_variable){id->set, id->binding,
                                                PT_MAX(id_at(reader, 1)->number, 1),
                                                .name = id->name ? id->name : ""});
}

static bool declare(const struct reader *reader, uint32_t op)
{
    switch (op) {
    case OP_NAME:
        if (reader->length > 2 && memchr(&reader->words[2], 0, (reader->length - 2) * 4))
            id_at(reader, 1)->name = (const char *)&reader->words[2];
        return true;
    case OP_DECORATE:
        decorate(reader);
        return true;
    case OP_CONSTANT:
        id_at(reader, 2)->number = word(reader, 3);
        return true;
    case OP_TYPE_ARRAY:
    case OP_TYPE_POINTER:
        id_at(reader, 1)->number = id_at(reader, 3)->number;
        return true;
    case OP_TYPE_RUNTIME_ARRAY:
        id_at(reader, 1)->number = UINT32_MAX;
        return true;
    case OP_VARIABLE:
        return add_variable(reader);
    default:
        return op != OP_DECORATION_GROUP; /* which would hide sets and bindings */
    }
}

static void use(const struct reader *reader, size_t index, bool reads, bool writes)
{
    const struct id *id = id_at(reader, index);
    if (!id->variable)
        return;
    struct pt_image_variable *variable = &reader->out->variables.items[id->variable - 1];
    variable->reads |= reads && !id->is_unreadable;
    variable->writes |= writes && !id->is_unwritable;
}

static void derive(const struct reader *reader)
{
    const struct id *from = id_at(reader, 3);
    struct id *to = id_at(reader, 2);
    to->variable = from->variable;
    to->is_unreadable = from->is_unreadable;
    to->is_unwritable = from->is_unwritable;
}

static void execute(const struct reader *reader, uint32_t op)
{
    switch (op) {
    case OP_LOAD:
    case OP_ACCESS_CHAIN:
    case OP_IN_BOUNDS_ACCESS_CHAIN:
    case OP_COPY_OBJECT:
        derive(reader);
        break;
    case OP_IMAGE_READ:
        use(reader, 3, true, false);
        break;
    case OP_IMAGE_WRITE:
        use(reader, 1, false, true);
        break;
    /* These touch no texels, and most have literals that could pass for ids. */
    case OP_IMAGE_QUERY_SIZE:
    case OP_LINE:
    case OP_EXT_INST:
    case OP_VARIABLE:
    case OP_VECTOR_SHUFFLE:
    case OP_COMPOSITE_EXTRACT:
    case OP_COMPOSITE_INSERT:
    case OP_LOOP_MERGE:
    case OP_SWITCH:
        break;
    default: /* sampling, an atomic, a call, or something newer */
        for (size_t i = 1; i < reader->length; i++)
            use(reader, i, true, true);
    }
}

bool pt_reflect(const uint32_t *words, size_t count, struct pt_reflection *out)
{
    *out = (struct pt_reflection){0};
    if (count < HEADER_WORDS || words[0] != MAGIC || words[BOUND_WORD] > MOST_IDS)
        return false;
    struct reader reader = {calloc(words[BOUND_WORD] + 1, sizeof *reader.ids), words[BOUND_WORD],
                            .out = out};
    bool ok = reader.ids;
    for (size_t at = HEADER_WORDS; ok && at < count; at += reader.length) {
        const uint32_t op = words[at] & 0xffff;
        reader.words = &words[at];
        reader.length = words[at] >> 16;
        reader.in_functions |= op == OP_FUNCTION;
        ok = reader.length > 0 && reader.length <= count - at;
        if (ok && reader.in_functions)
            execute(&reader, op);
        else if (ok)
            ok = declare(&reader, op);
    }
    free(reader.ids);
    if (!ok)
        pt_reflection_free(out);
    return ok;
}

void pt_reflection_free(struct pt_reflection *reflection)
{
    PT_VEC_FREE(&reflection->variables);
    PT_VEC_FREE(&reflection->outputs);
}
