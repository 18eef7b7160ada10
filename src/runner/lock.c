#include "runner/lock.h"

#include <stdlib.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Both begin as zeros, and need no destruction. */
struct vks_lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE changed;
};

vks_lock *vks_create_lock(void) {
    return calloc(1, sizeof(vks_lock));
}

void vks_destroy_lock(vks_lock *lock) {
    free(lock);
}

void vks_acquire(vks_lock *lock) {
    AcquireSRWLockExclusive(&lock->mutex);
}

void vks_let_go(vks_lock *lock) {
    ReleaseSRWLockExclusive(&lock->mutex);
}

void vks_await(vks_lock *lock) {
    (void)SleepConditionVariableSRW(&lock->changed, &lock->mutex, INFINITE, 0);
}

void vks_wake_all(vks_lock *lock) {
    WakeAllConditionVariable(&lock->changed);
}

#else

#include <pthread.h>

struct vks_lock {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

vks_lock *vks_create_lock(void) {
    vks_lock *lock = calloc(1, sizeof *lock);
    if (lock)
        *lock = (vks_lock){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return lock;
}

void vks_destroy_lock(vks_lock *lock) {
    if (!lock)
        return;
    (void)pthread_cond_destroy(&lock->changed);
    (void)pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void vks_acquire(vks_lock *lock) {
    (void)pthread_mutex_lock(&lock->mutex);
}

void vks_let_go(vks_lock *lock) {
    (void)pthread_mutex_unlock(&lock->mutex);
}

void vks_await(vks_lock *lock) {
    (void)pthread_cond_wait(&lock->changed, &lock->mutex);
}

void vks_wake_all(vks_lock *lock) {
    (void)pthread_cond_broadcast(&lock->changed);
}

#endif
