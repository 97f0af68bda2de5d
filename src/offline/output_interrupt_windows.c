#include "offline/output_interrupt.h"

#include "base/os_windows.h"

#include <signal.h>
#include <stdlib.h>

struct Interrupt {
    void (*last_words)(void *context);
    void *context;
};

static Interrupt watched;
static GMutex lock; // a signal that takes it never gives it back

// A file that ffmpeg has open cannot be deleted.
static void end_children(void) {
    TerminateJobObject(os_children_job(), STATUS_CONTROL_C_EXIT);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION job = {.ActiveProcesses = 1};
    for (int tries = 0; tries < 200 && job.ActiveProcesses; tries++) {
        Sleep(10);
        QueryInformationJobObject(os_children_job(), JobObjectBasicAccountingInformation, &job,
                                  sizeof job, NULL);
    }
}

// Windows gives each signal a thread of its own. SIGBREAK is also the closing of the console.
static void stop(int number) {
    signal(number, SIG_IGN);
    g_mutex_lock(&lock);
    end_children();
    if (watched.last_words) watched.last_words(watched.context);
    _exit(ERROR_FAILED);
}

Interrupt *interrupt_watch(void (*last_words)(void *context), void *context) {
    watched = (Interrupt){last_words, context};
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    signal(SIGBREAK, stop);
    return &watched;
}

void interrupt_unwatch(Interrupt *interrupt) {
    g_mutex_lock(&lock);
    *interrupt = (Interrupt){0};
    g_mutex_unlock(&lock);
}
