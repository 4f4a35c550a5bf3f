#include "agent/android/adb/server.h"

#include "agent/android/adb/io.h"
#include "base/file.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_REQUEST_BYTES = 4095, /* that every adbd takes */
};

int pt_adb_server_dial(struct pt_error *err)
{
    const char *port = getenv("ANDROID_ADB_SERVER_PORT");
    int fd = pt_adb_dial("127.0.0.1", port && *port ? port : "5037", err);
    if (fd < 0)
        pt_error_prefix(err, "the adb server");
    return fd;
}

static bool receive_text(int fd, pt_bytes *text, struct pt_error *err)
{
    char digits[5] = "";
    if (!pt_adb_receive(fd, digits, 4, err))
        return false;
    if (strspn(digits, "0123456789abcdefABCDEF") != 4)
        return PT_FAIL(err, "the adb server sent a damaged length");
    size_t length = strtoul(digits, NULL, 16);
    text->count = 0;
    if (!PT_RESERVE(text, length + 1))
        return PT_FAIL_MEMORY(err);
    text->items[text->count = length] = '\0';
    return pt_adb_receive(fd, text->items, length, err);
}

bool pt_adb_request(int fd, const char *request, struct pt_error *err)
{
    char packed[4 + MOST_REQUEST_BYTES + 1], verdict[5] = "";
    const size_t length = strlen(request);
    if (length > MOST_REQUEST_BYTES)
        return PT_FAIL(err, "the command is longer than ADB's limit of %d bytes",
                       MOST_REQUEST_BYTES);
    snprintf(packed, sizeof packed, "%04zx%s", length, request);
    if (!pt_adb_send(fd, packed, 4 + length, err) || !pt_adb_receive(fd, verdict, 4, err))
        return false;
    if (strcmp(verdict, "OKAY") == 0)
        return true;
    pt_bytes text = {0};
    if (strcmp(verdict, "FAIL") != 0)
        pt_error_set(err, "the program on the adb server's port does not speak ADB");
    else if (receive_text(fd, &text, err))
        pt_error_set(err, "%s", (char *)text.items);
    PT_VEC_FREE(&text);
    return false;
}

bool pt_adb_server_ask(const char *request, pt_bytes *answer, struct pt_error *err)
{
    int fd = pt_adb_server_dial(err);
    bool ok = fd >= 0 && pt_adb_request(fd, request, err) && receive_text(fd, answer, err);
    pt_close(&fd);
    return ok;
}
