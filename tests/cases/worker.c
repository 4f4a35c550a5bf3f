#include "tests/cases/worker.h"

#include "tests/cases/gpu.h"

static void take(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        continue;
}

static void *work(void *context)
{
    struct worker *worker = context;
    for (uint32_t n = 1; n <= worker->frames; n++) {
        take(&worker->given);
        worker->job(n);
        sem_post(&worker->done);
    }
    return NULL;
}

void start_worker(struct worker *worker, void (*job)(uint32_t n), uint32_t frames)
{
    *worker = (struct worker){job, frames};
    NEED(sem_init(&worker->given, 0, 0) == 0 && sem_init(&worker->done, 0, 0) == 0 &&
         pthread_create(&worker->thread, NULL, work, worker) == 0);
}

void give_frame(struct worker *worker)
{
    sem_post(&worker->given);
}

void await_frame(struct worker *worker)
{
    take(&worker->done);
}

void join_worker(struct worker *worker)
{
    NEED(pthread_join(worker->thread, NULL) == 0);
}
