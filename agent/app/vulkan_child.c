#include "agent/app/vulkan_child.h"

#include "agent/common/channel.h"
#include "base/clock.h"
#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's exit codes. */
enum {
    NO_LOADER = 3,
    NO_GPU,
};

static int child_main(const pt_strings *env, bool (*ask)(const struct pt_vulkan_child *),
                      int output)
{
    int nothing = open("/dev/null", O_RDWR);
    for (int stream = 0; stream < 3; stream++)
        dup2(nothing, stream);
    signal(SIGTERM, SIG_DFL);
    PT_EACH (entry, env)
        putenv(*entry);
    struct pt_vulkan_child vulkan = {dlopen("libvulkan.so.1", RTLD_NOW),
                                     .gpu_count = PT_VULKAN_CHILD_MAX_GPUS, .output = output};
    if (!vulkan.loader)
        return NO_LOADER;
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application};
    VkInstance instance;
    if (PT_VULKAN_CHILD_VK(&vulkan, CreateInstance)(&info, NULL, &instance) != VK_SUCCESS ||
        PT_VULKAN_CHILD_VK(&vulkan, EnumeratePhysicalDevices)(instance, &vulkan.gpu_count,
                                                              vulkan.gpus) < 0 ||
        vulkan.gpu_count == 0)
        return NO_GPU;
    return ask(&vulkan) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool read_answer(int input, pt_bytes *out, struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + PT_DEFAULT_WATCHDOG_S * PT_SECOND;
    while (pt_now_ns() < deadline_ns) {
        uint8_t piece[4096];
        struct pollfd source = {input, POLLIN, 0};
        if (!pt_channel_wait(&source, 1, 1000, err))
            return false;
        if (!source.revents)
            continue;
        ssize_t got = read(input, piece, sizeof piece);
        if (got <= 0)
            return true;
        if (!pt_bytes_append(out, piece, (size_t)got))
            return PT_FAIL_MEMORY(err);
    }
    return PT_FAIL(err, "a Vulkan driver hung while it listed its GPUs; try `vulkaninfo`");
}

static bool judge(int status, struct pt_error *err)
{
    if (status == 0)
        return true;
    if (WIFEXITED(status) && WEXITSTATUS(status) == NO_LOADER)
        return PT_FAIL(err, "the Vulkan loader, libvulkan.so.1, is missing; install it (on Debian: "
                            "apt install libvulkan1)");
    if (WIFEXITED(status) && WEXITSTATUS(status) == NO_GPU)
        return PT_FAIL(err, "no Vulkan driver works; install your GPU's (on Debian: apt install "
                            "mesa-vulkan-drivers), and check it with `vulkaninfo --summary`");
    pt_error_set(err, "a Vulkan driver ");
    pt_process_describe_end(status, err);
    pt_error_append(err, " while it listed its GPUs; try `vulkaninfo`");
    return false;
}

bool pt_vulkan_child_run(const pt_strings *env, bool (*ask)(const struct pt_vulkan_child *vulkan),
                         pt_bytes *out, struct pt_error *err)
{
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return PT_FAIL_ERRNO(err, "cannot make a pipe");
    pid_t child = fork();
    if (child == 0)
        _exit(child_main(env, ask, ends[1]));
    close(ends[1]);
    bool ok = (child > 0 || PT_FAIL_ERRNO(err, "cannot fork")) && read_answer(ends[0], out, err);
    close(ends[0]);
    if (ok)
        waitpid(child, &status, 0);
    else if (child > 0)
        kill(child, SIGKILL); /* not waited for, as it may be stuck in the kernel */
    return ok && judge(status, err);
}
