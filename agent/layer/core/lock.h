#ifndef PT_LAYER_LOCK_H
#define PT_LAYER_LOCK_H
#include <pthread.h>

static inline pthread_mutex_t *pt_lock(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    return mutex;
}

static inline void pt_unlock(pthread_mutex_t *const *mutex)
{
    pthread_mutex_unlock(*mutex);
}

/* Holds the mutex until the end of the block. */
#define PT_LOCKED(mutex)                                                                           \
    __attribute__((cleanup(pt_unlock), unused)) pthread_mutex_t *const pt_locked = pt_lock(mutex)
#endif
