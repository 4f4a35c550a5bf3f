/* A thread that does one job for each frame that it is given, in order. */
#ifndef PT_CASES_WORKER_H
#define PT_CASES_WORKER_H
#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>

struct worker {
    void (*job)(uint32_t n);
    uint32_t frames;
    pthread_t thread;
    sem_t given, done;
};

/* It ends after so many frames. *worker must not move until join_worker. */
void start_worker(struct worker *worker, void (*job)(uint32_t n), uint32_t frames);
void give_frame(struct worker *worker);
/* Waits until one more job is done. */
void await_frame(struct worker *worker);
void join_worker(struct worker *worker);
#endif
