/* Converts the pixels that the layer sends to those that a profile holds. No I/O. */
#ifndef PT_DEVICE_PIXELS_H
#define PT_DEVICE_PIXELS_H
#include "base/error.h"
#include "wire/records.h"

/* Replaces a raw_pixels record, which owns its bytes, with a pixels record. On failure the record
 * is freed. */
bool pt_pixels_convert(struct pt_record *record, struct pt_error *err);
#endif
