#include "report/json_values.h"

#include "model/text.h"

#include <string.h>

json_t *pt_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    if (value == round(value) && fabs(value) < 0x1p63)
        return json_integer((json_int_t)value);
    return json_real(value);
}

json_t *pt_json_text(const char *value)
{
    if (!*value)
        return json_null();
    /* A path need not be UTF-8, and JSON lets through some characters that a terminal obeys. */
    char *clean = strdup(value);
    if (clean)
        pt_text_clean_lines(clean);
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

json_t *pt_json_add(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *pt_json_estimate(struct pt_estimate estimate)
{
    return json_pack("{so so}", "mean", pt_json_number(estimate.mean), "margin",
                     pt_json_number(estimate.margin));
}

bool pt_json_write(json_t *value, FILE *out, struct pt_error *err)
{
    bool ok = value && json_dumpf(value, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
              fputc('\n', out) != EOF;
    json_decref(value);
    return ok || PT_FAIL_ERRNO(err, "cannot write the report");
}
