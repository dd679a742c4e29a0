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
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, hangup = {0};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    // Under nohup a hang-up is meant to be ignored.
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL);
    // A closed pipe or a file size limit must fail the write, so that it can be reported.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_defer(void) { deferrals++; }

void interrupt_allow(void) { deferrals--; }

int interrupt_pending(void) { return pending; }
