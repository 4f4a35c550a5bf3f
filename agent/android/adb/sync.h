/* Files to and from a device. */
#ifndef PT_ADB_SYNC_H
#define PT_ADB_SYNC_H
#include "agent/android/adb/adb.h"

/* Sends the rest of the file `from`. The device makes missing folders. */
bool pt_adb_push(const struct pt_adb *adb, int from, const char *path, struct pt_error *err);

/* Gets each part of a file in turn. False stops the transfer. */
typedef bool pt_adb_sink(void *context, const uint8_t *data, size_t size, struct pt_error *err);

bool pt_adb_pull(const struct pt_adb *adb, const char *path, pt_adb_sink *sink, void *context,
                 struct pt_error *err);
#endif
