/* A short text that changes when the device should be validated again. */
#ifndef PT_AGENT_FINGERPRINT_H
#define PT_AGENT_FINGERPRINT_H

struct pt_fingerprint {
    char text[9];
};

/* Covers the kernel, the GPUs, the Vulkan drivers and layers, the installed libraries,
 * GFXReconstruct, the agent itself, and the variables that steer them. Loads no driver. */
struct pt_fingerprint pt_fingerprint(void);
#endif
