/* Submits of one batch each. */
#ifndef PT_TEST_APP_SUBMIT_H
#define PT_TEST_APP_SUBMIT_H
#include "tests/app/app.h"

enum {
    SUBMIT_MAX_BUFFERS = 3
};

struct submit_semaphore {
    VkSemaphore handle; /* null for none */
    uint64_t value;     /* 0 for a binary semaphore */
};

struct submit {
    const struct app_queue *queue;               /* NULL for the main one */
    VkCommandBuffer buffers[SUBMIT_MAX_BUFFERS]; /* ended; the first null ends the list */
    struct submit_semaphore wait, signal;        /* at all stages */
    VkFence fence;
    bool synchronization2; /* use vkQueueSubmit2 */

    /* Adds one more command buffer, with the stage "Show" that copies the canvas to the screen,
     * and the swapchain's semaphores. Signals app->frame_fence in place of `fence`. */
    bool ends_frame;
};

void submit_batch(struct app *app, const struct submit *submit);

/* These end `cmd` and submit it alone, on the main queue. */
void submit_plain(struct app *app, VkCommandBuffer cmd);
void submit_and_wait(struct app *app, VkCommandBuffer cmd);
void submit_last(struct app *app, VkCommandBuffer cmd); /* ends the frame */
#endif
