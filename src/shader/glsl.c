#include "shader/glsl.h"

#include "base/file.h"
#include "base/text.h"
#include "base/xdg.h"
#include "shader/depfile.h"
#include "shader/embedded.h"
#include "shader/tool.h"
#include "store/inputs.h"

#include <unistd.h>

enum {
    MOST_ERRORS = 6,
    MOST_QUOTED = 140, /* bytes of a message, or of a line of source */
    MOST_CODE_BYTES = 16 << 20,
};

static const struct stage_name {
    const char *stage, *extension;
    bool is_classic; /* SPIRV-Cross can be told to look for it */
} stage_names[] = {
    {"vertex", "vert", true},          {"tess_control", "tesc", true},
    {"tess_evaluation", "tese", true}, {"geometry", "geom", true},
    {"fragment", "frag", true},        {"compute", "comp", true},
    {"task", "task", false},           {"mesh", "mesh", false},
    {"raygen", "rgen", false},         {"any_hit", "rahit", false},
    {"closest_hit", "rchit", false},   {"miss", "rmiss", false},
    {"intersection", "rint", false},   {"callable", "rcall", false},
};

static struct stage_name name_of(const char *stage)
{
    for (size_t i = 0; i < PT_COUNT(stage_names); i++)
        if (strcmp(stage_names[i].stage, stage) == 0)
            return stage_names[i];
    return (struct stage_name){0};
}

const char *pt_glsl_extension(const char *stage)
{
    return name_of(stage).extension;
}

static int line_length(const char *text)
{
    return (int)PT_MIN(strcspn(text, "\n"), MOST_QUOTED);
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* ---- From SPIR-V ---- */

static bool decompile(const struct pt_shader *shader, const pt_bytes *code,
                      struct pt_shader_text *out, struct pt_error *err)
{
    const struct stage_name name = name_of(shader->stage);
    /* At the version that the SPIR-V names, GLSL may have no way to give locations. */
    // clang-format off
    char *argv[] = {
        "spirv-cross", "-", "--vulkan-semantics", "--version", "460", "--no-es",
        "--entry", shader->entry, name.is_classic ? "--stage" : NULL, (char *)name.extension, NULL};
    // clang-format on
    struct pt_tool_result result;
    const bool ran = pt_tool_run(argv, "spirv-cross", code, &result, err);
    const char *why = (const char *)result.errors.items;
    const bool ok = ran && (result.succeeded || PT_FAIL(err, "SPIRV-Cross cannot read it: %.*s",
                                                        line_length(why), why));
    if (ok) {
        *out = (struct pt_shader_text){(char *)result.output.items, false};
        result.output = (pt_bytes){0};
    }
    pt_tool_result_free(&result);
    return ok;
}

static bool text_of(const struct pt_shader *shader, const pt_bytes *code, bool to_edit,
                    struct pt_shader_text *out, struct pt_error *err)
{
    struct pt_embedded_source source;
    if (!pt_embedded_source_read(code, &source, err))
        return false;
    if (source.text && (source.stands_alone || !to_edit)) {
        *out = (struct pt_shader_text){source.text, true};
        return true;
    }
    free(source.text);
    return decompile(shader, code, out, err);
}

bool pt_shader_text_to_read(const struct pt_shader *shader, const pt_bytes *code,
                            struct pt_shader_text *out, struct pt_error *err)
{
    return text_of(shader, code, false, out, err);
}

bool pt_shader_text_to_edit(const struct pt_shader *shader, const pt_bytes *code,
                            struct pt_shader_text *out, struct pt_error *err)
{
    return text_of(shader, code, true, out, err);
}

/* ---- To SPIR-V ---- */

/* Drops a byte order mark, and the carriage return of each line end. Leaves an uncounted NUL. */
static bool normalise(const pt_bytes *content, pt_bytes *text)
{
    static const uint8_t mark[] = {0xef, 0xbb, 0xbf};
    const bool has_mark =
        content->count >= sizeof mark && memcmp(content->items, mark, sizeof mark) == 0;
    if (!PT_RESERVE(text, content->count + 1))
        return false;
    for (size_t i = has_mark ? sizeof mark : 0; i < content->count; i++)
        if (content->items[i] != '\r' || i + 1 == content->count || content->items[i + 1] != '\n')
            text->items[text->count++] = content->items[i];
    text->items[text->count] = '\0';
    return true;
}

static void quote_line(const char *source, unsigned long number, struct pt_error *err)
{
    for (unsigned long line = 1; line < number && *source; line++)
        source = next_line(source);
    source += strspn(source, " \t");
    if (number && line_length(source))
        pt_error_append(err, "\n    %.*s", line_length(source), source);
}

/* What glslang adds after any error. */
static bool is_aftermath(const char *line)
{
    static const char *const phrases[] = {"compilation terminated", "compilation errors",
                                          "Missing entry point"};
    for (size_t i = 0; i < PT_COUNT(phrases); i++)
        if (memmem(line, strcspn(line, "\n"), phrases[i], strlen(phrases[i])))
            return true;
    return false;
}

static void describe_errors(const char *name, const char *source,
                            const struct pt_tool_result *result, struct pt_error *err)
{
    static const char mark[] = "ERROR: ", own[] = "stdin:";
    const bool renumbers = strstr(source, "#line");
    size_t count = 0;
    pt_error_set(err, "%s does not compile:", name);
    for (const char *line = (const char *)result->output.items; *line; line = next_line(line)) {
        if (!pt_starts_with(line, mark) || (count && is_aftermath(line)) || count++ >= MOST_ERRORS)
            continue;
        const char *message = line + strlen(mark);
        const bool is_own = pt_starts_with(message, own);
        message += is_own ? strlen(own) : 0;
        pt_error_append(err, "\n%.60s%s%.*s", is_own ? name : "", is_own ? ":" : "",
                        line_length(message), message);
        if (is_own && !renumbers)
            quote_line(source, strtoul(message, NULL, 10), err);
    }
    if (count > MOST_ERRORS)
        pt_error_append(err, "\nand %zu more", count - MOST_ERRORS);
    if (count == 0)
        pt_error_append(err, "\n%.500s%.500s", result->output.items, result->errors.items);
}

/* The device takes the version of SPIR-V that the app gave it, and maybe no later one. */
static bool make_command(const struct pt_shader *shader, const char *path, const char *output,
                         const char *depfile, pt_strings *argv)
{
    const struct stage_name name = name_of(shader->stage);
    const uint32_t minor = shader->spirv ? shader->spirv >> 8 & 0xff : name.is_classic ? 0 : 4;
    const int folder = (int)(pt_path_base(path) - path);
    const struct pt_path vulkan = pt_path_of("vulkan1.%d", (minor > 0) + (minor > 4) + (minor > 5));
    const struct pt_path spirv = pt_path_of("spirv1.%u", PT_MIN(minor, 6));
    const struct pt_path includes = pt_path_of("-I%.*s.", folder, path);
    // clang-format off
    const char *const words[] = {
        "glslangValidator", "--stdin", "-S", name.extension, "-V", includes.text,
        "--target-env", vulkan.text, "--target-env", spirv.text,
        "--source-entrypoint", "main", "-e", shader->entry, "-o", output,
        "--depfile", depfile};
    // clang-format on
    for (size_t i = 0; i < PT_COUNT(words); i++)
        if (!pt_strings_add(argv, "%s", words[i]))
            return false;
    return true;
}

/* A compiler that fails may write no list. */
static bool protect_includes(const char *depfile)
{
    pt_bytes rule = {0};
    pt_strings words = {0};
    pt_file_read(depfile, MOST_CODE_BYTES, &rule, &(struct pt_error){""});
    const bool ok = pt_depfile_words(rule.items, rule.count, &words);
    PT_EACH (word, &words)
        pt_inputs_add(*word, "included by the new shader");
    pt_strings_free(&words);
    PT_VEC_FREE(&rule);
    return ok;
}

bool pt_glsl_compile(const struct pt_shader *shader, const char *path, const pt_bytes *content,
                     pt_bytes *code, struct pt_error *err)
{
    if (!pt_glsl_extension(shader->stage))
        return PT_FAIL(err, "GLSL has no stage for the shader %s", shader->id);
    if (!content->count || memchr(content->items, 0, content->count))
        return PT_FAIL(err, "%s is %s", path,
                       content->count ? "neither SPIR-V nor text in UTF-8" : "empty");
    if (!pt_xdg_make(PT_XDG_CACHE, err))
        return false;
    struct pt_path output = pt_xdg_path(PT_XDG_CACHE, "shader-XXXXXX");
    int fd = mkstemp(output.text);
    if (fd < 0)
        return PT_FAIL_ERRNO(err, "cannot make the temporary file %s", output.text);
    pt_close(&fd);
    const struct pt_path depfile = pt_path_of("%s.d", output.text);
    pt_bytes text = {0};
    pt_strings argv = {0};
    struct pt_tool_result result = {0};
    const bool ran = ((normalise(content, &text) &&
                       make_command(shader, path, output.text, depfile.text, &argv)) ||
                      PT_FAIL_MEMORY(err)) &&
                     pt_tool_run(argv.items, "glslang-tools", &text, &result, err);
    if (ran && !result.succeeded)
        describe_errors(pt_path_base(path), (const char *)text.items, &result, err);
    const bool ok = (protect_includes(depfile.text) || PT_FAIL_MEMORY(err)) && ran &&
                    result.succeeded && pt_file_read(output.text, MOST_CODE_BYTES, code, err);
    unlink(depfile.text);
    unlink(output.text);
    pt_tool_result_free(&result);
    pt_strings_free(&argv);
    PT_VEC_FREE(&text);
    return ok;
}
