/* The parts of every JSON report. Jansson passes a failed allocation up as NULL, through
 * json_pack's "o" and through these. */
#ifndef PT_REPORT_JSON_VALUES_H
#define PT_REPORT_JSON_VALUES_H
#include "analysis/estimate.h"
#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* Each is null for an absent value: NaN, or "". */
json_t *pt_json_number(double value);
json_t *pt_json_text(const char *value);
json_t *pt_json_estimate(struct pt_estimate estimate);
/* Takes both, and gives the array. */
json_t *pt_json_add(json_t *array, json_t *item);
/* Takes the value, and writes it as a whole report. */
bool pt_json_write(json_t *value, FILE *out, struct pt_error *err);
#endif
