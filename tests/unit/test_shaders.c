/* The source in SPIR-V, and what is said of a driver's statistics. */
#include "report/shaders.h"
#include "shader/embedded.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

enum {
    OP_SOURCE_CONTINUED = 2,
    OP_SOURCE = 3,
    OP_STRING = 7,
    OP_EXT_INST_IMPORT = 11,
    OP_EXT_INST = 12,
    OP_MODULE_PROCESSED = 330,
    DEBUG_SET = 1,
    FILE_NAME = 2,
    FIRST_FREE_ID = 10,
};

static struct pt_error err;

#define WORDS(...) (uint32_t[]){__VA_ARGS__}, PT_COUNT(((uint32_t[]){__VA_ARGS__}))

static void add_op(pt_bytes *code, uint32_t op, const uint32_t *words, size_t count,
                   const char *text, size_t length)
{
    const size_t text_words = text ? length / 4 + 1 : 0;
    const uint32_t head = (uint32_t)(1 + count + text_words) << 16 | op;
    REQUIRE(pt_bytes_append(code, &head, sizeof head));
    REQUIRE(!count || pt_bytes_append(code, words, 4 * count));
    for (size_t i = 0; i < 4 * text_words; i++)
        REQUIRE(PT_APPEND(code, i < length ? (uint8_t)text[i] : 0));
}

static void add_text(pt_bytes *code, uint32_t op, const uint32_t *words, size_t count,
                     const char *text)
{
    add_op(code, op, words, count, text, strlen(text));
}

static pt_bytes begin_module(void)
{
    const uint32_t header[] = {0x07230203, 0x10000, 0, 1000, 0};
    pt_bytes code = {0};
    REQUIRE(pt_bytes_append(&code, header, sizeof header));
    add_text(&code, OP_EXT_INST_IMPORT, WORDS(DEBUG_SET), "NonSemantic.Shader.DebugInfo.100");
    add_text(&code, OP_STRING, WORDS(FILE_NAME), "a.frag");
    return code;
}

/* Takes the code. */
static void require_source(pt_bytes *code, const char *text, bool stands_alone)
{
    struct pt_embedded_source source;
    REQUIRE(pt_embedded_source_read(code, &source, &err));
    assert_string_equal(source.text ? source.text : "(none)", text);
    REQUIRE(source.stands_alone == stands_alone);
    free(source.text);
    PT_VEC_FREE(code);
}

static void add_in_pieces(pt_bytes *code, const char *text, bool is_debug_info, uint64_t *seed)
{
    uint32_t id = FIRST_FREE_ID;
    for (size_t at = 0, length; text[at]; at += length, id++) {
        length = 1 + random_below(seed, (uint32_t)strlen(text + at));
        if (is_debug_info)
            add_op(code, OP_STRING, WORDS(id), text + at, length);
        if (is_debug_info && at == 0)
            add_op(code, OP_EXT_INST, WORDS(3, 4, DEBUG_SET, 35, FILE_NAME, id), NULL, 0);
        else if (is_debug_info)
            add_op(code, OP_EXT_INST, WORDS(3, 4, DEBUG_SET, 102, id), NULL, 0);
        else if (at == 0)
            add_op(code, OP_SOURCE, WORDS(2, 450, FILE_NAME), text, length);
        else
            add_op(code, OP_SOURCE_CONTINUED, NULL, 0, text + at, length);
    }
}

TEST(a_source_comes_back_whole_and_once_however_it_is_split)
{
    static const char text[] = "#version 450\n// größer\nvoid main()\n{\n}\n";
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        pt_bytes code = begin_module();
        if (round % 3 != 0)
            add_in_pieces(&code, text, false, &seed);
        if (round % 3 != 1)
            add_in_pieces(&code, text, true, &seed);
        require_source(&code, text, true);
    }
}

TEST(a_source_that_needs_more_does_not_stand_alone)
{
    pt_bytes code = begin_module();
    add_op(&code, OP_SOURCE, WORDS(2, 450), NULL, 0);
    require_source(&code, "(none)", false);

    code = begin_module();
    add_text(&code, OP_SOURCE, WORDS(2, 450, FILE_NAME),
             "// OpModuleProcessed define-macro A=1\n#line 1\n#version 450\n");
    require_source(&code, "#version 450\n", false);

    code = begin_module();
    add_text(&code, OP_SOURCE, WORDS(2, 450, FILE_NAME), "#version 450\n");
    add_text(&code, OP_MODULE_PROCESSED, NULL, 0, "auto-map-bindings");
    require_source(&code, "#version 450\n", false);

    code = begin_module();
    add_text(&code, OP_STRING, WORDS(FIRST_FREE_ID), "b.glsl");
    add_text(&code, OP_SOURCE, WORDS(2, 450, FILE_NAME), "#version 450\n");
    add_text(&code, OP_SOURCE, WORDS(2, 450, FIRST_FREE_ID), "int b;\n");
    require_source(&code, "#version 450\n\n// File: b.glsl\nint b;\n", false);

    code = begin_module();
    add_text(&code, OP_SOURCE, WORDS(5, 600, FILE_NAME), "float4 main() : SV_Target;\n");
    require_source(&code, "float4 main() : SV_Target;\n", false);
}

TEST(damaged_or_endless_source_is_refused)
{
    static char piece[200000];
    struct pt_embedded_source source;
    pt_bytes code = begin_module();
    code.count -= 4;
    REQUIRE(!pt_embedded_source_read(&code, &source, &err));
    REQUIRE_SAYS(err.message, "damaged at word");
    code.count += 4;
    memset(piece, 'x', sizeof piece - 1);
    add_text(&code, OP_STRING, WORDS(FIRST_FREE_ID), piece);
    add_op(&code, OP_EXT_INST, WORDS(3, 4, DEBUG_SET, 35, FILE_NAME, FIRST_FREE_ID), NULL, 0);
    for (int i = 0; i < 100000; i++)
        add_op(&code, OP_EXT_INST, WORDS(3, 4, DEBUG_SET, 102, FIRST_FREE_ID), NULL, 0);
    REQUIRE(!pt_embedded_source_read(&code, &source, &err));
    REQUIRE_SAYS(err.message, "limit of 16 MiB");
    PT_VEC_FREE(&code);
}

/* As it would come from an agent. */
static struct pt_shader_facts facts_with(uint64_t registers, uint64_t hash)
{
    char *stages[] = {"vertex", "fragment"};
    struct pt_statistic statistics[] = {
        {"Hash", "", PT_STATISTIC_UNSIGNED, hash},
        {"VGPRs\033[2J", "Registers", PT_STATISTIC_UNSIGNED, registers},
        {"Bias", "", PT_STATISTIC_SIGNED, (uint64_t)-3},
        {"Cycles", "", PT_STATISTIC_FLOAT, UINT64_C(0x3ff8000000000000)},
        {"Spills", "", PT_STATISTIC_BOOL, 1},
    };
    struct pt_listing listings[] = {{"NIR", "load\n", false}, {"Assembly", "mov\tv0\a\r\n", true}};
    const struct pt_executable executable = {7,
                                             "Merged",
                                             PT_VEC_VIEW(stages, 2),
                                             PT_VEC_VIEW(statistics, PT_COUNT(statistics)),
                                             PT_VEC_VIEW(listings, 2),
                                             ""};
    struct pt_shader_facts facts = {0};
    struct pt_reader reader = {0};
    struct pt_record record;
    pt_bytes packed = {0};
    REQUIRE(pt_pack_record(&packed, PT_RECORD(EXECUTABLE, .executable = executable)) &&
            pt_reader_feed(&reader, packed.items, packed.count, &err) &&
            pt_reader_next_record(&reader, &record, &err) == PT_READ_MESSAGE &&
            pt_shader_facts_take(&facts, &record, &err));
    pt_reader_free(&reader);
    PT_VEC_FREE(&packed);
    return facts;
}

/* Takes the lines. */
static void require_lines(pt_strings *lines, const char *joined)
{
    struct pt_error all = {""};
    PT_EACH (line, lines)
        pt_error_append(&all, "%s|", *line);
    assert_string_equal(all.message, joined);
    pt_strings_free(lines);
}

TEST(statistics_are_exact_and_clean)
{
    const struct pt_shader_use use = {7, &(struct pt_shader){.stage = "fragment"}};
    struct pt_shader_facts before = facts_with(24, UINT64_MAX), after = facts_with(8, 5);
    pt_strings lines = {0};
    json_t *all = pt_json_statistics(&before, use), *values = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        json_array_append(values, json_object_get(json_array_get(all, i), "value"));
    char *text = json_dumps(values, JSON_COMPACT);
    assert_string_equal(text, "[\"18446744073709551615\",24,-3,1.5,true]");
    REQUIRE(pt_lines_add_listings(&lines, &before, use));
    require_lines(&lines, "Assembly of Merged|mov v0?|(The rest is cut off.)|NIR of Merged|load||");
    REQUIRE(pt_lines_add_statistic_changes(&lines, &before, &after, use, true));
    require_lines(&lines, "VGPRs?[2J 24 -> 8|");
    REQUIRE(pt_lines_add_statistic_changes(&lines, &before, &before, use, true));
    require_lines(&lines, "None of them changed.|");
    REQUIRE(pt_lines_add_statistics(&lines, &before, (struct pt_shader_use){8, use.shader}));
    require_lines(&lines, "No statistics: the driver lists no code for this stage.|");
    free(text);
    json_decref(values);
    json_decref(all);
    pt_shader_facts_free(&before);
    pt_shader_facts_free(&after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_comes_back_whole_and_once_however_it_is_split),
        cmocka_unit_test(a_source_that_needs_more_does_not_stand_alone),
        cmocka_unit_test(damaged_or_endless_source_is_refused),
        cmocka_unit_test(statistics_are_exact_and_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
