/* A Linux board needs nothing of Android's: the host starts passtime-agent in its shell. */
#ifndef PT_ANDROID_BOARD_H
#define PT_ANDROID_BOARD_H
#include "agent/android/adb/shell.h"

/* Joins our standard streams to the shell, until either ends. False unless it ended well. */
bool pt_board_forward(struct pt_adb_shell *shell, const struct pt_adb *adb, struct pt_error *err);
#endif
