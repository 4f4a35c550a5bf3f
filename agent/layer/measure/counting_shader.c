#include "agent/layer/measure/counting_shader.h"

#include <string.h>

enum {
    HEADER_WORDS = 5,
    BOUND_AT = 3,
    MOST_IDS = 1 << 22,
    MOST_WORDS = 0xffff, /* in an instruction */
    OP_ENTRY_POINT = 15,
    OP_CAPABILITY = 17,
    OP_TYPE_VOID = 19,
    OP_TYPE_INT = 21,
    OP_TYPE_FLOAT = 22,
    OP_TYPE_VECTOR = 23,
    OP_TYPE_POINTER = 32,
    OP_TYPE_FORWARD_POINTER = 39,
    OP_CONSTANT = 43,
    OP_FUNCTION = 54,
    OP_VARIABLE = 59,
    OP_STORE = 62,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71,
    OP_MEMBER_DECORATE = 72,
    OP_RETURN = 253,
    FRAGMENT = 4,          /* an execution model */
    INPUT_ATTACHMENT = 40, /* a capability */
    OUTPUT = 3,            /* a storage class */
    LOCATION = 30,         /* these are decorations */
    COMPONENT = 31,
    INDEX = 32,
    ONE_AS_FLOAT = 0x3f800000,
};

/* What is known of an id. */
struct id_facts {
    const uint32_t *definition; /* of a type or a variable */
    bool is_at_zero, is_offset; /* by its location; by its component or index */
    bool has_member_locations;
};

struct shader {
    struct id_facts *ids;
    uint32_t bound;
    const uint32_t *entry_point;
    uint32_t interface_at; /* the first id in that instruction's list */
    uint32_t float_type, int_type;
    uint32_t output; /* at location 0; or 0 */
    bool is_vector;
};

static uint32_t length_of(const uint32_t *instruction)
{
    return *instruction >> 16;
}

static bool is(const uint32_t *instruction, uint32_t opcode, uint32_t least_words)
{
    return instruction && (*instruction & 0xffff) == opcode &&
           length_of(instruction) >= least_words;
}

/* Id 0 stands for any that is out of range. */
static struct id_facts *facts_of(const struct shader *shader, uint32_t id)
{
    return &shader->ids[id < shader->bound ? id : 0];
}

static void note(struct shader *shader, const uint32_t *at, const char *entry)
{
    const size_t name_bytes = strlen(entry) + 1;
    const uint32_t interface_at = 3 + (uint32_t)(name_bytes + 3) / 4;
    if (is(at, OP_ENTRY_POINT, interface_at) && at[1] == FRAGMENT &&
        memcmp(&at[3], entry, name_bytes) == 0) {
        shader->entry_point = at;
        shader->interface_at = interface_at;
    } else if (is(at, OP_DECORATE, 4)) {
        facts_of(shader, at[1])->is_at_zero |= at[2] == LOCATION && at[3] == 0;
        facts_of(shader, at[1])->is_offset |= (at[2] == COMPONENT || at[2] == INDEX) && at[3] != 0;
    } else if (is(at, OP_MEMBER_DECORATE, 5)) {
        facts_of(shader, at[1])->has_member_locations |= at[3] == LOCATION;
    } else if (is(at, OP_TYPE_FLOAT, 3) && at[2] == 32) {
        shader->float_type = at[1];
    } else if (is(at, OP_TYPE_INT, 4) && at[2] == 32) {
        shader->int_type = at[1];
    } else if (is(at, OP_TYPE_VECTOR, 4) || is(at, OP_TYPE_POINTER, 4)) {
        facts_of(shader, at[1])->definition = at;
    } else if (is(at, OP_VARIABLE, 4)) {
        facts_of(shader, at[2])->definition = at;
    }
}

static bool survey(struct shader *shader, const uint32_t *words, size_t count, const char *entry)
{
    for (size_t i = HEADER_WORDS; i < count; i += length_of(&words[i])) {
        if (length_of(&words[i]) == 0 || length_of(&words[i]) > count - i ||
            (is(&words[i], OP_CAPABILITY, 2) && words[i + 1] == INPUT_ATTACHMENT))
            return false;
        note(shader, &words[i], entry);
    }
    return shader->entry_point && length_of(shader->entry_point) < MOST_WORDS;
}

static bool find_output(struct shader *shader)
{
    for (uint32_t i = shader->interface_at; i < length_of(shader->entry_point); i++) {
        const struct id_facts *variable = facts_of(shader, shader->entry_point[i]);
        if (!is(variable->definition, OP_VARIABLE, 4) || variable->definition[3] != OUTPUT)
            continue;
        const uint32_t *pointer = facts_of(shader, variable->definition[1])->definition;
        if (!is(pointer, OP_TYPE_POINTER, 4) || facts_of(shader, pointer[3])->has_member_locations)
            return false;
        if (!variable->is_at_zero || variable->is_offset)
            continue;
        const uint32_t *type = facts_of(shader, pointer[3])->definition;
        shader->output = shader->entry_point[i];
        shader->is_vector = is(type, OP_TYPE_VECTOR, 4);
        return (shader->is_vector ? type[2] : pointer[3]) == shader->float_type;
    }
    return true;
}

/* The ids that the changed shader adds, unless it has one already. */
struct additions {
    uint32_t float_type, int_type, pointer, one, zero, output;
    uint32_t next;
};

static bool copy(pt_u32s *out, const uint32_t *words, size_t count)
{
    if (!PT_RESERVE(out, count))
        return false;
    memcpy(out->items + out->count, words, count * sizeof *words);
    out->count += count;
    return true;
}

static bool emit(pt_u32s *out, uint32_t opcode, const uint32_t *operands, size_t count)
{
    return PT_APPEND(out, (uint32_t)(count + 1) << 16 | opcode) && copy(out, operands, count);
}

#define EMIT(out, opcode, ...)                                                                     \
    emit(out, opcode, (uint32_t[]){__VA_ARGS__}, PT_COUNT(((uint32_t[]){__VA_ARGS__})))

static bool declare(const struct shader *shader, const struct additions *ids, pt_u32s *out)
{
    return (shader->float_type || EMIT(out, OP_TYPE_FLOAT, ids->float_type, 32)) &&
           (shader->int_type || EMIT(out, OP_TYPE_INT, ids->int_type, 32, 0)) &&
           EMIT(out, OP_TYPE_POINTER, ids->pointer, OUTPUT, ids->float_type) &&
           EMIT(out, OP_CONSTANT, ids->float_type, ids->one, ONE_AS_FLOAT) &&
           EMIT(out, OP_CONSTANT, ids->int_type, ids->zero, 0) &&
           (shader->output || EMIT(out, OP_VARIABLE, ids->pointer, ids->output, OUTPUT));
}

static bool store_one(const struct shader *shader, struct additions *ids, pt_u32s *out)
{
    const uint32_t red = shader->is_vector ? ids->next++ : ids->output;
    return (!shader->is_vector ||
            EMIT(out, OP_ACCESS_CHAIN, ids->pointer, red, ids->output, ids->zero)) &&
           EMIT(out, OP_STORE, red, ids->one);
}

static bool rewrite(const struct shader *shader, const uint32_t *words, size_t count, pt_u32s *out)
{
    const uint32_t first = shader->bound;
    struct additions ids = {shader->float_type ? shader->float_type : first,
                            shader->int_type ? shader->int_type : first + 1,
                            first + 2,
                            first + 3,
                            first + 4,
                            shader->output ? shader->output : first + 5,
                            first + 6};
    bool ok = copy(out, words, HEADER_WORDS), has_types = false, has_functions = false;
    bool is_in_entry = false;
    for (const uint32_t *at = words + HEADER_WORDS; ok && at < words + count; at += length_of(at)) {
        const uint32_t opcode = *at & 0xffff;
        if (!has_types && opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FORWARD_POINTER) {
            has_types = true;
            ok = shader->output || EMIT(out, OP_DECORATE, ids.output, LOCATION, 0);
        } else if (is(at, OP_FUNCTION, 3)) {
            ok = has_functions || declare(shader, &ids, out);
            has_functions = true;
            is_in_entry = at[2] == shader->entry_point[2];
        } else if (opcode == OP_RETURN && is_in_entry) {
            ok = store_one(shader, &ids, out);
        }
        const bool lists_output = at == shader->entry_point && !shader->output;
        ok = ok && PT_APPEND(out, *at + ((uint32_t)lists_output << 16)) &&
             copy(out, at + 1, length_of(at) - 1) && (!lists_output || PT_APPEND(out, ids.output));
    }
    if (ok)
        out->items[BOUND_AT] = ids.next;
    return ok && has_types && has_functions;
}

bool pt_counting_shader(const uint32_t *words, size_t count, const char *entry, pt_u32s *out)
{
    if (count < HEADER_WORDS || words[BOUND_AT] == 0 || words[BOUND_AT] > MOST_IDS)
        return false;
    struct shader shader = {calloc(words[BOUND_AT], sizeof *shader.ids), .bound = words[BOUND_AT]};
    const bool ok = shader.ids && survey(&shader, words, count, entry) && find_output(&shader) &&
                    rewrite(&shader, words, count, out);
    free(shader.ids);
    return ok;
}
