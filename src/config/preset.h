/* A preset is a command and options, under a name in the configuration. */
#ifndef PT_CONFIG_PRESET_H
#define PT_CONFIG_PRESET_H
#include "config/document.h"
#include "config/options.h"

/* The names of the configuration's presets; NULL after the last. */
const char *pt_preset_name(size_t index);
/* Adds to the request what the preset says of everything that has not been given. */
bool pt_preset_apply(const char *name, struct pt_request *request, struct pt_error *err);
/* For the configuration: whether a preset could be used. */
bool pt_preset_check(const struct pt_node *preset, struct pt_error *err);
#endif
