/* The writer of each format. False when out of memory; write errors stay in the stream. */
#ifndef PT_REPORT_FORMATS_H
#define PT_REPORT_FORMATS_H
#include "report/json_values.h"
#include "report/report.h"

bool pt_report_text(const struct pt_summary *summary, const struct pt_report_options *options,
                    FILE *out);
bool pt_report_markdown(const struct pt_summary *summary, const struct pt_report_options *options,
                        FILE *out);
bool pt_report_json(const struct pt_summary *summary, FILE *out);
bool pt_report_csv(const struct pt_summary *summary, FILE *out);

json_t *pt_json_counter(const struct pt_frame_counter *of);

/* For the other kinds of profile too. */
json_t *pt_json_created(const struct pt_profile *profile);
json_t *pt_json_device(const struct pt_profile *profile);
/* Each writes a comma, and then a field. */
void pt_csv_text(FILE *out, const char *text);
void pt_csv_number(FILE *out, double value);
#endif
