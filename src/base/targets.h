/* The systems that passtime can be cross-built for. Each build lies in a folder of that name, where
 * pt_locate_own looks. */
#ifndef PT_BASE_TARGETS_H
#define PT_BASE_TARGETS_H

#define PT_LAYER_FILE "libVkLayer_passtime.so"

struct pt_build_target {
    const char *machine; /* as `uname -m` says it; for Android, the ABI */
    const char *folder;
};

// clang-format off
#define PT_LINUX_TARGETS \
    {{"x86_64", "x86_64-linux-gnu"}, {"aarch64", "aarch64-linux-gnu"}, \
     {"riscv64", "riscv64-linux-gnu"}, {"i686", "i686-linux-gnu"}}
#define PT_ANDROID_TARGETS \
    {{"arm64-v8a", "aarch64-linux-android"}, {"x86_64", "x86_64-linux-android"}}
// clang-format on
#endif
