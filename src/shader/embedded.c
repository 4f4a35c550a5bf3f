#include "shader/embedded.h"

#include "base/endian.h"
#include "base/map.h"
#include "base/text.h"

enum {
    MAGIC = 0x07230203,
    HEADER_WORDS = 5,
    OP_SOURCE_CONTINUED = 2,
    OP_SOURCE = 3,
    OP_STRING = 7,
    OP_EXT_INST_IMPORT = 11,
    OP_EXT_INST = 12,
    OP_MODULE_PROCESSED = 330,
    DEBUG_SOURCE = 35,
    DEBUG_SOURCE_CONTINUED = 102,
};

struct instruction {
    const uint8_t *start;
    size_t words;
};

/* The maps' keys are ids plus 1, and their values point into the code. */
struct reading {
    struct pt_map strings, debug_sets, files;
    pt_bytes text;
    bool continues; /* the last file was taken, so its later pieces are too */
    bool has_options;
    struct pt_error *err;
};

bool pt_spirv_has_magic(const pt_bytes *code)
{
    return code->count >= sizeof(uint32_t) && pt_get_u32(code->items) == MAGIC;
}

/* 0 past its end. */
static uint32_t word_of(struct instruction op, size_t index)
{
    return index < op.words ? pt_get_u32(op.start + 4 * index) : 0;
}

static uint64_t key_of(struct instruction op, size_t index)
{
    return word_of(op, index) + UINT64_C(1);
}

/* "" unless a whole string starts at that word. */
static const char *string_of(struct instruction op, size_t index)
{
    const bool is_whole =
        index < op.words && memchr(op.start + 4 * index, 0, 4 * (op.words - index));
    return is_whole ? (const char *)op.start + 4 * index : "";
}

static const char *string_named(const struct reading *reading, uint64_t key)
{
    const char *text = pt_map_get(&reading->strings, key);
    return text ? text : "";
}

static bool put(struct reading *reading, struct pt_map *map, uint64_t key, const char *value)
{
    return pt_map_put(map, key, (void *)value) || PT_FAIL_MEMORY(reading->err);
}

static bool append(struct reading *reading, const char *piece)
{
    const size_t length = strlen(piece);
    if (reading->text.count + length > PT_MOST_SOURCE_BYTES)
        return PT_FAIL(reading->err, "its source passes the limit of %zu MiB",
                       PT_MOST_SOURCE_BYTES >> 20);
    return !length || pt_bytes_append(&reading->text, piece, length) ||
           PT_FAIL_MEMORY(reading->err);
}

static void note_option(struct reading *reading, const char *option)
{
    reading->has_options |= !pt_starts_with(option, "client ") &&
                            !pt_starts_with(option, "target-env ") &&
                            !pt_starts_with(option, "entry-point ");
}

/* SPIR-V 1.0 has no OpModuleProcessed, so glslang puts its options before the text. */
static const char *skip_options(struct reading *reading, const char *text)
{
    static const char mark[] = "// OpModuleProcessed ", restart[] = "#line 1\n";
    const char *rest = text;
    while (pt_starts_with(rest, mark) && strchr(rest, '\n')) {
        note_option(reading, rest + strlen(mark));
        rest = strchr(rest, '\n') + 1;
    }
    return rest > text && pt_starts_with(rest, restart) ? rest + strlen(restart) : rest;
}

/* A compiler may give one file in both ways. */
static bool begin_file(struct reading *reading, uint64_t name, const char *text)
{
    reading->continues = *text && !pt_map_get(&reading->files, name);
    if (!reading->continues)
        return true;
    if (reading->files.used &&
        !(append(reading, "\n// File: ") && append(reading, string_named(reading, name)) &&
          append(reading, "\n")))
        return false;
    return put(reading, &reading->files, name, text) &&
           append(reading, skip_options(reading, text));
}

static bool take_debug_info(struct reading *reading, struct instruction op)
{
    if (word_of(op, 4) == DEBUG_SOURCE)
        return begin_file(reading, key_of(op, 5), string_named(reading, key_of(op, 6)));
    return word_of(op, 4) != DEBUG_SOURCE_CONTINUED || !reading->continues ||
           append(reading, string_named(reading, key_of(op, 5)));
}

static bool take(struct reading *reading, struct instruction op)
{
    switch (word_of(op, 0) & 0xffff) {
    case OP_STRING:
        return put(reading, &reading->strings, key_of(op, 1), string_of(op, 2));
    case OP_SOURCE:
        return begin_file(reading, key_of(op, 3), string_of(op, 4));
    case OP_SOURCE_CONTINUED:
        return !reading->continues || append(reading, string_of(op, 1));
    case OP_MODULE_PROCESSED:
        note_option(reading, string_of(op, 1));
        return true;
    case OP_EXT_INST_IMPORT:
        return !pt_starts_with(string_of(op, 2), "NonSemantic.Shader.DebugInfo.") ||
               put(reading, &reading->debug_sets, key_of(op, 1), string_of(op, 2));
    case OP_EXT_INST:
        return !pt_map_get(&reading->debug_sets, key_of(op, 3)) || take_debug_info(reading, op);
    default:
        return true;
    }
}

static bool take_all(struct reading *reading, const pt_bytes *code)
{
    const size_t words = code->count / 4;
    if (!pt_spirv_has_magic(code))
        return PT_FAIL(reading->err, "it is not SPIR-V");
    if (words < HEADER_WORDS || code->count % 4)
        return PT_FAIL(reading->err, "its SPIR-V is cut off");
    for (size_t at = HEADER_WORDS; at < words;) {
        const struct instruction op = {code->items + 4 * at,
                                       pt_get_u32(code->items + 4 * at) >> 16};
        if (op.words == 0 || op.words > words - at)
            return PT_FAIL(reading->err, "its SPIR-V is damaged at word %zu", at);
        if (!take(reading, op))
            return false;
        at += op.words;
    }
    return true;
}

bool pt_embedded_source_read(const pt_bytes *code, struct pt_embedded_source *out,
                             struct pt_error *err)
{
    struct reading reading = {.err = err};
    const bool ok =
        take_all(&reading, code) &&
        (!reading.text.count || pt_bytes_append(&reading.text, "", 1) || PT_FAIL_MEMORY(err));
    if (ok) {
        char *text = (char *)reading.text.items;
        *out = (struct pt_embedded_source){
            text, text && reading.files.used == 1 && !reading.has_options &&
                      strstr(text, "#version") && !strstr(text, "#include")};
    } else {
        PT_VEC_FREE(&reading.text);
    }
    pt_map_free(&reading.strings, NULL);
    pt_map_free(&reading.debug_sets, NULL);
    pt_map_free(&reading.files, NULL);
    return ok;
}
