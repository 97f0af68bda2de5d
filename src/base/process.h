// What starting another program needs from the operating system.
#pragma once

#include <gio/gio.h>

// The path of `name` in the folder of this program's real file. Free with g_free.
char *process_path_beside(const char *name);

// What `launcher` starts is killed when the thread that starts it ends, however that ends.
void process_tie_children(GSubprocessLauncher *launcher);
