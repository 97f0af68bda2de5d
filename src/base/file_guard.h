// The one guard for every file that is written: this run never replaces a file that it reads, nor
// one that another of its outputs writes. Whoever reads a user's file protects it, and
// base/atomic_file.h asks before it writes. Any thread may call these.
#pragma once

#include "base/error.h"

// `writer` is the option, such as "--record", that alone may write the file, or NULL for an input.
// It must outlive the run. The file need not exist.
void file_guard_protect(const char *path, const char *writer);

// Whether `writer`, which may be NULL, may replace or create the file, by whatever name it is
// known. Failure is a usage error.
bool file_guard_allows(const char *path, const char *writer, GError **error);

// All that is protected, as absolute paths. Free with g_strfreev.
char **file_guard_paths(void);

// Ends all protection, as a new run would.
void file_guard_forget(void);

// The file that `path` names or would create: absolute, with links followed. Free with g_free.
char *file_real_path(const char *path);
