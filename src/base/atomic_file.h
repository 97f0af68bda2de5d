// An output is written as a hidden file beside its name, and takes that name only when it is
// whole. So a failure leaves no partial file, and an older file of that name untouched. No file
// that base/file_guard.h protects is replaced.
#pragma once

#include "base/error.h"

#define DISK_IS_FULL "No space left on device; free some, or write to another disk"

// The files of one export, known together so that another thread can withdraw them all.
// Zero is the initial state.
typedef struct {
    const char *writer; // as the guard knows it; may be NULL
    bool is_confirmed;  // the user has agreed to replace the file, so the guard is not asked
    GMutex lock;
    GSList *paths;
    int committed;
} AtomicFiles;

// Zero is one that is not open.
typedef struct {
    AtomicFiles *owner;
    char *name;   // as the user wrote it
    char *target; // absolute, with links followed
    char *path;   // absolute
    int descriptor;
} AtomicFile;

bool atomic_file_open(AtomicFile *file, AtomicFiles *owner, const char *name, GError **error);
bool atomic_file_write(const AtomicFile *file, const void *data, size_t bytes, GError **error);

// Both close the file, and atomic_file_discard accepts one that is not open.
bool atomic_file_commit(AtomicFile *file, GError **error);
void atomic_file_discard(AtomicFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AtomicFile, atomic_file_discard)

// Whether a file for `name` could be opened now.
bool atomic_file_check(AtomicFiles *owner, const char *name, GError **error);

// For a process that is about to exit: deletes the open files, and blocks for ever any thread that
// would open, commit or discard one.
void atomic_files_halt(AtomicFiles *files);
