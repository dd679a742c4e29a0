#include "difftool/os/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 256 };

typedef struct {
    atomic_int next;
    int count;
    void (*task)(void *context, int index);
    void *context;
} Queue;

static void *work(void *argument) {
    Queue *queue = argument;
    for (int index; (index = queue->next++) < queue->count;) queue->task(queue->context, index);
    return NULL;
}

void parallel_for(int count, int jobs, void (*task)(void *context, int index), void *context) {
    Queue queue = {.count = count, .task = task, .context = context};
    pthread_t threads[MAX_THREADS];
    int started = 0;
    // This thread works too, so the tasks get done even if no other can be started.
    while (started + 1 < jobs && started + 1 < count && started < MAX_THREADS &&
           pthread_create(&threads[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0) pthread_join(threads[--started], NULL);
}
