// What starting another program needs from the operating system.
#pragma once

#include <gio/gio.h>
#include <signal.h>

// This program's real file. Free with g_free.
char *process_own_path(void);

// The path of `name` in the folder of this program's real file. Free with g_free.
char *process_path_beside(const char *name);

// What `launcher` starts gets `signal` when the thread that starts it ends, however that ends. The
// terminal's Ctrl+C does not reach it.
void process_tie_children(GSubprocessLauncher *launcher, int signal);
