#include "difftool/os/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int deferrals, pending;

static void on_signal(int number) {
    pending = number;
    if (deferrals > 0) return;
    signal(number, SIG_DFL);
    raise(number);
}

void interrupt_install(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
        // Under nohup a hang-up is meant to be ignored.
        if (signals[i] != SIGHUP || sigaction(SIGHUP, NULL, &before) != 0 ||
            before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    // A closed pipe or a file size limit must fail the write, so that it can be reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_defer(void) { deferrals++; }

void interrupt_allow(void) { deferrals--; }

int interrupt_pending(void) { return pending; }
