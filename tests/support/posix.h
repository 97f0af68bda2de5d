// What some tests need, and only Linux has. On Windows each of these skips the rest of the test.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

// For a test of shell scripts, permissions or locales.
void need_linux(void);

void make_link(const char *target, const char *path);
void make_pipe(const char *path);

// The file takes no room on the disk.
void stretch_file(const char *path, gint64 bytes);

// Of the files that this program and its children write. 0 lifts the limit.
void limit_file_size(size_t bytes);

void send_signal(GSubprocess *process, int number);
