// Watches for Ctrl+C and its kin on a thread of its own, so that an output stops at once even in
// the middle of a frame that takes a minute.
#pragma once

typedef struct Interrupt Interrupt;

// On a signal, `last_words` runs on the watching thread, and the process exits with status 1.
Interrupt *interrupt_watch(void (*last_words)(void *context), void *context);
void interrupt_unwatch(Interrupt *interrupt);
