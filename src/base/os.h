// What each operating system does in its own way, and needs neither a window nor a child.
#pragma once

#include <gio/gio.h>

// Call first in main. A closed pipe or a limit on file size is then an error to report, not the
// end.
void os_start(void);

// This program's real file. Free with g_free.
char *os_own_path(void);

// The path of `name` in the folder of this program's real file. Free with g_free.
char *os_path_beside(const char *name);

size_t os_memory_bytes(void);

// This process's allocations fail past `bytes`. Files that are mapped for reading do not count.
void os_limit_memory(size_t bytes);
