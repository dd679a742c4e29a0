#include "difftool/os/parallel.h"

#include "difftool/os/platform.h"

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

typedef struct {
    void (*task)(void *context, int index);
    void (*finish)(void *context, int index);
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t progress;
    int finished;
    bool is_finishing;
    bool is_ready[MAX_WAITING];
} Line;

// Whichever thread finds the next result ready finishes it, while the others go on working.
static void finish_ready(Line *line) {
    line->is_finishing = true;
    while (line->is_ready[line->finished % MAX_WAITING]) {
        pthread_mutex_unlock(&line->lock);
        line->finish(line->context, line->finished);
        pthread_mutex_lock(&line->lock);
        line->is_ready[line->finished++ % MAX_WAITING] = false;
        pthread_cond_broadcast(&line->progress);
    }
    line->is_finishing = false;
}

static void work_in_line(void *context, int index) {
    Line *line = context;
    pthread_mutex_lock(&line->lock);
    while (index >= line->finished + MAX_WAITING) pthread_cond_wait(&line->progress, &line->lock);
    pthread_mutex_unlock(&line->lock);
    line->task(line->context, index);
    pthread_mutex_lock(&line->lock);
    line->is_ready[index % MAX_WAITING] = true;
    if (!line->is_finishing) finish_ready(line);
    pthread_mutex_unlock(&line->lock);
}

void parallel_in_order(int count, void (*task)(void *context, int index),
                       void (*finish)(void *context, int index), void *context) {
    Line line = {task, finish, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    parallel_for(count, count < FEWEST_TASKS_TO_SHARE ? 1 : parallel_width(), work_in_line, &line);
}
