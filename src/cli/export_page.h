/* The pages that are not of one profile. */
#ifndef PT_CLI_EXPORT_PAGE_H
#define PT_CLI_EXPORT_PAGE_H
#include "cli/cli.h"

/* Of the trend of several profiles, or else of a saved comparison. */
enum pt_exit pt_export_page(const struct pt_request *request);
#endif
