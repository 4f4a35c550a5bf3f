/* The counter catalogue, config/counters.yaml. */
#ifndef PT_CONFIG_CATALOGUE_H
#define PT_CONFIG_CATALOGUE_H
#include "base/error.h"
#include "wire/records.h"

/* The counter is valid only during the call. */
typedef bool pt_counter_visitor(void *context, const struct pt_counter *counter,
                                struct pt_error *err);

/* Visits each counter in order. A mistake is reported with its line. */
bool pt_catalogue_parse(const uint8_t *yaml, size_t size, pt_counter_visitor *visit, void *context,
                        struct pt_error *err);
/* The same for the catalogue that was built in. */
bool pt_catalogue_visit(pt_counter_visitor *visit, void *context, struct pt_error *err);
#endif
