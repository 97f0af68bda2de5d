// Another program, run without a shell: the one way to start one and to use its pipes. It does not
// see the terminal's Ctrl+C, and it ends when this program does, however that ends. Start it from a
// thread that will outlive it. The library `child` needs no SDL.
//
// One thread may read while a second writes and a third stops it.
#pragma once

#include "base/error.h"

typedef struct Child Child;

typedef enum {
    CHILD_INPUT_NONE,
    CHILD_INPUT_PIPE, // what child_write sends
    CHILD_INPUT_FILE, // `input_path`
    CHILD_INPUT_OURS, // this program's standard input
} ChildInput;

typedef enum {
    CHILD_IS_KILLED, // with all that it has started
    CHILD_IS_ASKED,  // it may clean up first, as on Ctrl+C
    CHILD_STAYS,     // it outlives child_destroy and this program; it has no pipes
} ChildEnding;

typedef struct {
    ChildInput input;
    const char *input_path;
    ChildEnding ending;
} ChildOptions;

// `arguments` ends in NULL. The first is a path or a name to search for, without ".exe". If there
// is no such program, the error is G_SPAWN_ERROR_NOENT.
Child *child_start_with(const char *const *arguments, ChildOptions options, GError **error);

// With no input, and asked to end.
Child *child_start(const char *const *arguments, GError **error);

// Waits for `bytes` of its output. Returns fewer only at the output's end.
size_t child_read(Child *child, void *into, size_t bytes);

// The next whole line of its output, or NULL if there is none yet. Free with g_free.
char *child_read_line(Child *child);

// The same, but it waits: NULL is the output's end.
char *child_await_line(Child *child);

// True once its output has ended and child_read_line has returned all that it printed.
bool child_is_done(const Child *child);

// Waits while the pipe is full. False once it no longer reads.
bool child_write(Child *child, const void *data, size_t bytes);

// Ends it as its options say, without waiting. That also ends a read or a write.
void child_stop(Child *child);

// Closes its input and waits for its end. Fails unless its status is 0, with a message that follows
// its name: "stopped with status 1", or "was ended by a signal (Killed)" with the code
// G_SPAWN_ERROR_FAILED.
bool child_wait(Child *child, GError **error);

// After child_wait: the first and the last few kilobytes of its standard error, stripped.
const char *child_errors(const Child *child);

// Stops it if it still runs, waits, and frees it. Accepts NULL.
void child_destroy(Child *child);

// Stops it unless its output has ended, waits, and frees it. Fails, with the last line of its
// errors, unless it ended well. Accepts NULL.
bool child_finish(Child *child, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_destroy)
