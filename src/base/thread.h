/* Threads that work in the background. */
#ifndef PT_BASE_THREAD_H
#define PT_BASE_THREAD_H
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

/* The thread takes no signal, since those are for the program's own threads. */
static inline bool pt_thread_start(pthread_t *thread, void *(*run)(void *), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}
#endif
