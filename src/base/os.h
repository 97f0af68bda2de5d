// What each operating system does in its own way, and needs neither a window nor a child.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

// What ffmpeg calls its standard input when that is a file, in which it may then seek. Its protocol
// is "file" or "fd".
extern const char OS_STDIN_URL[];

// Call first in main. Streams and files then carry bytes unchanged, paths may be long, and a closed
// pipe or a limit on file size is an error to report, not the end.
void os_start(void);

// This program's real file. Free with g_free.
char *os_own_path(void);

// The path of `name` in the folder of this program's real file. Free with g_free.
char *os_path_beside(const char *name);

// The absolute path behind all links, or NULL if there is no such file. Free with g_free.
char *os_real_path(const char *path);

// As g_mkstemp, but the file has the usual permissions, and can be deleted while it is open.
int os_make_temporary(char *pattern);

// Waits until the file is on the disk, where there is one. Sets errno.
bool os_sync_file(int descriptor);

// Ends this program as soon as the system tells that nobody reads its standard output.
void os_exit_with_reader(void);

size_t os_memory_bytes(void);

// This process's allocations fail past `bytes`. Files that are mapped for reading do not count.
// A later call may raise the limit.
void os_limit_memory(size_t bytes);
