/* Buffers that the host has mapped, and that commands name by their device address. */
#ifndef PT_TEST_APP_BLOCK_H
#define PT_TEST_APP_BLOCK_H
#include "tests/app/app.h"

/* The address and the data start at `offset` in the buffer. */
struct block {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    VkDeviceAddress address; /* a multiple of any alignment that a driver asks for */
    void *data;
};

/* Needs APP_NEEDS_ADDRESSES. `contents` may be NULL. */
struct block block_create(struct app *app, VkBufferUsageFlags usage, const void *contents,
                          VkDeviceSize size);
#endif
