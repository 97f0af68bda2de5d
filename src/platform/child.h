// Another program, run beside the frame loop without a shell and without waiting for it.
#pragma once

#include "base/error.h"

typedef struct Child Child;

// `arguments` ends in NULL.
Child *child_start(const char *const *arguments, GError **error);

// The next whole line of its output, or NULL if there is none yet. Free with g_free.
char *child_read_line(Child *child);

// True once it has ended and child_read_line has returned all that it printed.
bool child_is_done(const Child *child);

// Stops it if it still runs, and frees it. Fails, with the last line of its errors, unless it
// ended well. Accepts NULL.
bool child_finish(Child *child, GError **error);
