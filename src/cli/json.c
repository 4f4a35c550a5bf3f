#include "cli/json.h"

#include "report/wording.h"

json_t *pt_json_text(const char *value)
{
    if (!*value)
        return json_null();
    json_t *string = json_string(value);
    return string ? string : json_string(pt_say_raw(value).text);
}

json_t *pt_json_add(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

bool pt_cli_print_json(json_t *value, struct pt_error *err)
{
    bool ok = value && json_dumpf(value, stdout, JSON_INDENT(2)) == 0 && putchar('\n') != EOF;
    json_decref(value);
    return ok || PT_FAIL_ERRNO(err, "cannot write the report");
}
