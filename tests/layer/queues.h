/* "queues": a compute family and a transfer family, both of which are really the driver's first
 * queue. Work still runs in the order of submission, so a wait must not be submitted before the
 * signal that it needs from another queue. */
#ifndef PT_TEST_LAYER_QUEUES_H
#define PT_TEST_LAYER_QUEUES_H

enum queue_family {
    FAMILY_REAL,
    FAMILY_COMPUTE,
    FAMILY_TRANSFER,
    FAMILY_COUNT,
};
#endif
