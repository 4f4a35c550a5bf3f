/* What a held frame has told of its shaders: their code, and what the driver makes of it. It is
 * never saved. No I/O. */
#ifndef PT_MODEL_SHADER_FACTS_H
#define PT_MODEL_SHADER_FACTS_H
#include "base/error.h"
#include "wire/records.h"

/* All zeroes is empty. Every string is clean, but for the text of a listing. */
struct pt_shader_facts {
    PT_VEC(struct pt_replacement) codes;
    PT_VEC(struct pt_executable) executables;
    uint64_t bytes;
};

/* Moves the content out of a code or an executable record. */
bool pt_shader_facts_take(struct pt_shader_facts *facts, struct pt_record *record,
                          struct pt_error *err);
void pt_shader_facts_free(struct pt_shader_facts *facts);

/* NULL if it has not come. */
const pt_bytes *pt_shader_facts_code(const struct pt_shader_facts *facts, const char *id);
/* The executable after `last`, which may be NULL, that holds that stage of a pipeline; or NULL. A
 * driver may merge stages into one, or split one. */
const struct pt_executable *pt_shader_facts_next(const struct pt_shader_facts *facts,
                                                 uint32_t pipeline, const char *stage,
                                                 const struct pt_executable *last);
/* Why there is no such executable; NULL if there is one. */
const char *pt_shader_facts_lack(const struct pt_shader_facts *facts, uint32_t pipeline,
                                 const char *stage);
#endif
