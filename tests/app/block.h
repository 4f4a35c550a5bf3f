/* Buffers that commands name by their device address. */
#ifndef PT_TEST_APP_BLOCK_H
#define PT_TEST_APP_BLOCK_H
#include "tests/app/app.h"

/* The address and the data start at `offset` in the buffer. */
struct block {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    VkDeviceAddress address; /* a multiple of any alignment that a driver asks for */
    void *data;              /* NULL for one on the device */
};

/* Both need APP_NEEDS_ADDRESSES. This one is mapped; `contents` may be NULL. */
struct block block_create(struct app *app, VkBufferUsageFlags usage, const void *contents,
                          VkDeviceSize size);
struct block block_create_on_device(struct app *app, VkBufferUsageFlags usage, VkDeviceSize size);
#endif
