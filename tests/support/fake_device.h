/* A device with no driver, under the layer's frame tier. Its queues finish a batch as soon as its
 * waits allow, and each other command does nothing. */
#ifndef PT_TESTS_FAKE_DEVICE_H
#define PT_TESTS_FAKE_DEVICE_H
#include "agent/layer/log/batch.h"
#include "agent/layer/log/command_buffer.h"

enum {
    FAKE_QUEUES = 3,
};

/* A semaphore, a fence or an event. */
struct fake_signal {
    _Atomic uint64_t value;
};

/* Each makes the device on first use. */
struct pt_vk_device *fake_device(void);
const union pt_commands *fake_app(void); /* what an app calls */
/* What the layer calls, in which a test may put commands of its own. */
union pt_commands *fake_driver(void);
VkQueue fake_queue(uint32_t number);

VkSemaphore fake_semaphore(bool is_timeline);
VkFence fake_fence(void);
VkCommandBuffer fake_commands(bool is_primary); /* begun */
size_t fake_submits(void);                      /* batches that the driver has been given */
/* How many fences the last wait in the driver had. */
uint32_t fake_fences_awaited(void);
#endif
