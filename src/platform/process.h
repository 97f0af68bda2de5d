// What child.c needs of each operating system. child.h says what the words mean.
#pragma once

#include "platform/child.h"

typedef struct Process Process;

typedef enum { PROCESS_OUTPUT, PROCESS_ERRORS } ProcessPipe;

// `program` is a file that exists.
Process *process_start(const char *program, const char *const *arguments, ChildOptions options,
                       GError **error);

// Up to `most` bytes. 0 is the pipe's end; -1 means none yet, and comes only if it may not wait.
gssize process_read(Process *process, ProcessPipe pipe, void *into, size_t most, bool may_wait);

bool process_write(Process *process, const void *data, size_t bytes);
void process_stop(Process *process);

// May be called again. Ends what the process has left running, so that its pipes close.
bool process_wait(Process *process, GError **error);

// After process_wait, unless the process stays.
void process_free(Process *process);
