#include "agent/app/xvfb.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "base/clock.h"
#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* Without a cookie, any user of the machine could watch the app and type into it. */
static bool write_authority(const char *path, struct pt_error *err)
{
    enum {
        COOKIE = 16
    };
    /* Any family, address and display; then two strings, each after its big-endian length. */
    static const char head[] = "\377\377\0\0\0\0\0\022MIT-MAGIC-COOKIE-1\0\020";
    uint8_t entry[sizeof head - 1 + COOKIE];
    memcpy(entry, head, sizeof head - 1);
    if (getrandom(entry + sizeof head - 1, COOKIE, 0) != COOKIE)
        return PT_FAIL_ERRNO(err, "cannot get random bytes");
    return pt_file_write(path, entry, sizeof entry, err);
}

static bool read_display(int fd, char *number, size_t size, struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + 30 * PT_SECOND;
    for (size_t length = 0; !memchr(number, '\n', length);) {
        struct pollfd source = {fd, POLLIN, 0};
        if (!pt_channel_wait(&source, 1, 1000, err))
            return false;
        ssize_t got = source.revents ? read(fd, number + length, size - 1 - length) : 0;
        if (source.revents ? got <= 0 : pt_now_ns() > deadline_ns)
            return PT_FAIL(err, "Xvfb did not start; run it by hand to see why");
        length += (size_t)got;
    }
    number[strcspn(number, "\n")] = '\0';
    return true;
}

bool pt_xvfb_start(pt_strings *env, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    struct pt_path authority = pt_path_of("%s/Xauthority", work);
    int ends[2];
    if (!write_authority(authority.text, err))
        return false;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return PT_FAIL_ERRNO(err, "cannot make a pipe");
    struct pt_spawn spawn = {.argv = (char *[]){"Xvfb", "-displayfd", "1", "-auth", authority.text,
                                                "-nolisten", "tcp", "-noreset", "-screen", "0",
                                                "1920x1080x24", NULL},
                             .streams = {-1, ends[1], -1},
                             .death_signal = SIGTERM};
    bool ok = pt_process_start(&spawn, err) > 0;
    if (!ok)
        pt_error_append(err, "; install it (on Debian: apt install xvfb)");
    close(ends[1]);
    char number[16] = "";
    ok = ok && read_display(ends[0], number, sizeof number, err);
    close(ends[0]);
    /* Xvfb has no DRI3, so Mesa's hardware drivers must present through the CPU. */
    return ok && ((pt_strings_add(env, "DISPLAY=:%s", number) &&
                   pt_strings_add(env, "XAUTHORITY=%s", authority.text) &&
                   pt_strings_add(env, "MESA_VK_WSI_DEBUG=sw")) ||
                  PT_FAIL_MEMORY(err));
}
