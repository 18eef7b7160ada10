/* A mutex with one condition. C11's threads are missing on Apple's systems and in MinGW. */
#ifndef VKS_RUNNER_LOCK_H
#define VKS_RUNNER_LOCK_H

typedef struct vks_lock vks_lock;

/* NULL if memory ran out. */
vks_lock *vks_create_lock(void);
void vks_destroy_lock(vks_lock *lock);

void vks_acquire(vks_lock *lock);
void vks_let_go(vks_lock *lock);

/* Lets go of the lock until vks_wake_all is called, or for a shorter time. */
void vks_await(vks_lock *lock);
void vks_wake_all(vks_lock *lock);

#endif
