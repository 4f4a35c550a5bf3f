/* For the commands that print JSON of their own. Jansson passes a failed allocation up as NULL. */
#ifndef PT_CLI_JSON_H
#define PT_CLI_JSON_H
#include "base/error.h"

#include <jansson.h>

json_t *pt_json_text(const char *value);
json_t *pt_json_add(json_t *array, json_t *item);
bool pt_cli_print_json(json_t *value, struct pt_error *err);
#endif
