/* Requests to an adb server that is running on this machine. */
#ifndef PT_ADB_SERVER_H
#define PT_ADB_SERVER_H
#include "base/error.h"
#include "base/vec.h"

/* -1, with *err set, if none is running. */
int pt_adb_server_dial(struct pt_error *err);
/* Sends one request on the socket, and waits for OKAY. After FAIL, *err holds its text. */
bool pt_adb_request(int fd, const char *request, struct pt_error *err);
/* Makes a request that has an answer, on a socket of its own. *answer gets an uncounted NUL. */
bool pt_adb_server_ask(const char *request, pt_bytes *answer, struct pt_error *err);
#endif
