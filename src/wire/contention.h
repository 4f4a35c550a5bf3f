/* The one limit on other programs' use of the device. The host drops samples by it, and the layer
 * measures for long enough to resolve it. */
#ifndef PT_WIRE_CONTENTION_H
#define PT_WIRE_CONTENTION_H

/* Another program that takes less of the device than this moves a sample by less than noise. */
#define PT_CONTENTION_LIMIT 0.03
#endif
