/* Reads the configuration. Each call ends the life of all that was borrowed from it before. After
 * a failure, it holds the defaults. */
#ifndef PT_CONFIG_LOAD_H
#define PT_CONFIG_LOAD_H
#include "config/config.h"

/* Reads that file, or for NULL the user's own if there is one. */
bool pt_config_load(const char *path, struct pt_error *err);
/* The same for text. It borrows `file`, which is for messages. */
bool pt_config_parse(const uint8_t *yaml, size_t size, const char *file, struct pt_error *err);
#endif
