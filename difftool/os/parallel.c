#include "difftool/os/parallel.h"

#include "difftool/os/platform.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    MAX_THREADS = 256,
    MAX_WAITING = 32,
    FEWEST_TASKS_TO_SHARE = 16, // starting a thread costs about as much as a few small methods
};

static int chosen_width;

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

int parallel_width(void) { return chosen_width ? chosen_width : platform_processors(); }

void parallel_set_width(int threads) { chosen_width = threads; }

// Tasks end in any order and are finished in the order of their indexes. None may start more than
// MAX_WAITING ahead of the next to be finished, so `is_ready` is a ring.
typedef struct {
    void (*task)(void *context, int index);
    void (*finish)(void *context, int index);
    void *context;
    pthread_mutex_t lock; // over the fields below
    pthread_cond_t progress;
    int finished;
    bool is_finishing;
    bool is_ready[MAX_WAITING];
} ReorderBuffer;

// Whichever thread finds the next result ready finishes it, while the others go on working.
static void finish_ready(ReorderBuffer *buffer) {
    buffer->is_finishing = true;
    while (buffer->is_ready[buffer->finished % MAX_WAITING]) {
        pthread_mutex_unlock(&buffer->lock);
        buffer->finish(buffer->context, buffer->finished);
        pthread_mutex_lock(&buffer->lock);
        buffer->is_ready[buffer->finished++ % MAX_WAITING] = false;
        pthread_cond_broadcast(&buffer->progress);
    }
    buffer->is_finishing = false;
}

static void work_in_order(void *context, int index) {
    ReorderBuffer *buffer = context;
    pthread_mutex_lock(&buffer->lock);
    while (index >= buffer->finished + MAX_WAITING)
        pthread_cond_wait(&buffer->progress, &buffer->lock);
    pthread_mutex_unlock(&buffer->lock);
    buffer->task(buffer->context, index);
    pthread_mutex_lock(&buffer->lock);
    buffer->is_ready[index % MAX_WAITING] = true;
    if (!buffer->is_finishing) finish_ready(buffer);
    pthread_mutex_unlock(&buffer->lock);
}

void parallel_in_order(int count, void (*task)(void *context, int index),
                       void (*finish)(void *context, int index), void *context) {
    ReorderBuffer buffer = {task, finish, context, PTHREAD_MUTEX_INITIALIZER,
                            PTHREAD_COND_INITIALIZER};
    int threads = count < FEWEST_TASKS_TO_SHARE ? 1 : parallel_width();
    parallel_for(count, threads, work_in_order, &buffer);
    assert(buffer.finished == count);
}
