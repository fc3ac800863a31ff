#include "base/thread.h"

#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { STACK_SIZE = 32 << 20, MOST_THREADS = 64 };

void lock_init(Lock *lock) {
    pthread_mutex_init(lock, NULL);
}

void lock_acquire(Lock *lock) {
    pthread_mutex_lock(lock);
}

void lock_release(Lock *lock) {
    pthread_mutex_unlock(lock);
}

void run_once(Once *once, void (*initialise)(void)) {
    pthread_once(once, initialise);
}

size_t processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*job)(void *context, size_t index);
    void *context;
} Queue;

static void *drain(void *argument) {
    Queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->job(queue->context, index);
    return NULL;
}

void parallel_for(size_t count, size_t threads, void (*job)(void *context, size_t index), void *context) {
    Queue queue = {.count = count, .job = job, .context = context};
    pthread_t workers[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 0;
    while (started < threads && started < count && started < MOST_THREADS &&
           pthread_create(&workers[started], &attributes, drain, &queue) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    drain(&queue); // Work is left only when no thread could start.
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
