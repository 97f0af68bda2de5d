// The calls that only Linux has. The rest of the program needs POSIX, GLib and SDL.
#pragma once

#include <gio/gio.h>
#include <signal.h>

// This program's real file. Free with g_free.
char *os_own_path(void);

// The path of `name` in the folder of this program's real file. Free with g_free.
char *os_path_beside(const char *name);

// What `launcher` starts gets `signal` when the thread that starts it ends, however that ends. The
// terminal's Ctrl+C does not reach it.
void os_tie_children(GSubprocessLauncher *launcher, int signal);

// Lets a pipe hold `bytes`, if the system allows.
void os_widen_pipe(GOutputStream *pipe, int bytes);

size_t os_memory_bytes(void);
