#include "model/shader_facts.h"

#include "model/limits.h"
#include "model/text.h"
#include "wire/protocol.h"

#include <string.h>

enum {
    MOST_MIB = 1024,
    RECORD_BYTES = 16384, /* so that many empty records count too */
    MOST_PARTS = 256,     /* of one kind in an executable */
};

static void clean_and_cut(char *text)
{
    text[strnlen(text, PT_MAX_TEXT_BYTES)] = '\0';
    pt_text_clean(text);
}

bool pt_shader_facts_take(struct pt_shader_facts *facts, struct pt_record *record,
                          struct pt_error *err)
{
    const struct pt_executable *executable = &record->as.executable;
    const bool is_code = record->type == PT_RECORD_CODE;
    facts->bytes +=
        RECORD_BYTES + pt_schema_weight(pt_record_kinds[record->type].schema, &record->as);
    if (facts->bytes > (uint64_t)MOST_MIB << 20)
        return PT_FAIL(err, "the shaders pass the limit of %d MiB; ask for one stage", MOST_MIB);
    if (!is_code &&
        PT_MAX(executable->statistics.count,
               PT_MAX(executable->listings.count, executable->stages.count)) > MOST_PARTS)
        return PT_FAIL(err, "a shader passes the limit of %d statistics", MOST_PARTS);
    pt_record_edit_text(record, clean_and_cut);
    if (!(is_code ? PT_APPEND(&facts->codes, record->as.code)
                  : PT_APPEND(&facts->executables, *executable)))
        return PT_FAIL_MEMORY(err);
    record->type = PT_RECORD_UNKNOWN;
    return true;
}

void pt_shader_facts_free(struct pt_shader_facts *facts)
{
    PT_EACH (code, &facts->codes)
        pt_record_free(PT_RECORD(CODE, .code = *code));
    PT_EACH (executable, &facts->executables)
        pt_record_free(PT_RECORD(EXECUTABLE, .executable = *executable));
    PT_VEC_FREE(&facts->codes);
    PT_VEC_FREE(&facts->executables);
    facts->bytes = 0;
}

const pt_bytes *pt_shader_facts_code(const struct pt_shader_facts *facts, const char *id)
{
    PT_EACH (code, &facts->codes)
        if (strcmp(code->id, id) == 0)
            return &code->code;
    return NULL;
}

const struct pt_executable *pt_shader_facts_next(const struct pt_shader_facts *facts,
                                                 uint32_t pipeline, const char *stage,
                                                 const struct pt_executable *last)
{
    for (size_t i = last ? (size_t)(last - facts->executables.items) + 1 : 0;
         i < facts->executables.count; i++) {
        const struct pt_executable *executable = &facts->executables.items[i];
        PT_EACH (held, &executable->stages)
            if (executable->pipeline == pipeline && strcmp(*held, stage) == 0)
                return executable;
    }
    return NULL;
}

const char *pt_shader_facts_lack(const struct pt_shader_facts *facts, uint32_t pipeline,
                                 const char *stage)
{
    if (pt_shader_facts_next(facts, pipeline, stage, NULL))
        return NULL;
    PT_EACH (executable, &facts->executables)
        if (executable->pipeline == pipeline && *executable->absent_because)
            return executable->absent_because;
    return "the driver lists no code for this stage";
}
