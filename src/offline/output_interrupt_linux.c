#include "offline/output_interrupt.h"

#include "base/error.h"

#include <glib-unix.h>

struct Interrupt {
    void (*last_words)(void *context);
    void *context;
    GMainContext *events;
    GThread *thread;
    int is_over; // atomic
};

static gboolean stop(void *context) {
    const Interrupt *interrupt = context;
    interrupt->last_words(interrupt->context);
    _exit(ERROR_FAILED);
}

static void *watch(void *context) {
    Interrupt *interrupt = context;
    while (!g_atomic_int_get(&interrupt->is_over))
        g_main_context_iteration(interrupt->events, true);
    return NULL;
}

static void listen_for(Interrupt *interrupt, int number) {
    g_autoptr(GSource) source = g_unix_signal_source_new(number);
    g_source_set_callback(source, stop, interrupt, NULL);
    g_source_attach(source, interrupt->events);
}

Interrupt *interrupt_watch(void (*last_words)(void *context), void *context) {
    Interrupt *interrupt = g_new(Interrupt, 1);
    *interrupt = (Interrupt){last_words, context, .events = g_main_context_new()};
    listen_for(interrupt, SIGINT);
    listen_for(interrupt, SIGTERM);
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) listen_for(interrupt, SIGHUP); // nohup must keep working
    interrupt->thread = g_thread_new("interrupt", watch, interrupt);
    return interrupt;
}

void interrupt_unwatch(Interrupt *interrupt) {
    g_atomic_int_set(&interrupt->is_over, true);
    g_main_context_wakeup(interrupt->events);
    g_thread_join(interrupt->thread);
    g_main_context_unref(interrupt->events);
    g_free(interrupt);
}
