// Threads, locks and the clock.
#pragma once

#include <pthread.h>
#include <stddef.h>

typedef pthread_mutex_t Lock;
#define LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER

void lock_init(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

typedef pthread_once_t Once;
#define ONCE_INITIALIZER PTHREAD_ONCE_INIT
// Runs `initialise` the first time, and makes other callers wait for it.
void run_once(Once *once, void (*initialise)(void));

size_t processor_count(void);
// Calls `job` once for each index below `count`, on up to `threads` threads with stacks deep enough for
// glslang at the nesting limits, and returns when all are done.
void parallel_for(size_t count, size_t threads, void (*job)(void *context, size_t index), void *context);
// Seconds from an arbitrary start.
double clock_seconds(void);
