/* What --format chooses. */
#ifndef PT_CONFIG_FORMAT_H
#define PT_CONFIG_FORMAT_H

enum pt_format {
    PT_FORMAT_TEXT,
    PT_FORMAT_JSON,
    PT_FORMAT_CSV
};
#endif
