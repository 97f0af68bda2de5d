// An output is written as a hidden draft beside its name, and takes that name only when it is
// whole. So a failure leaves no partial file, and an older file of that name untouched.
#pragma once

#include "base/error.h"

#define DRAFT_DISK_IS_FULL "No space left on device; free some, or write to another disk"

// The drafts of one export, known together so that another thread can withdraw them all.
// Zero is the initial state.
typedef struct {
    GMutex lock;
    GSList *paths;
    int committed;
} Drafts;

// Zero is one that is not open.
typedef struct {
    Drafts *owner;
    char *name;   // as the user wrote it
    char *target; // absolute, with links followed
    char *path;   // absolute
    int descriptor;
} Draft;

bool draft_open(Draft *draft, Drafts *owner, const char *name, GError **error);
bool draft_write(const Draft *draft, const void *data, size_t bytes, GError **error);

// Both close the draft, and draft_discard accepts one that is not open.
bool draft_commit(Draft *draft, GError **error);
void draft_discard(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_discard)

// Whether a draft for `name` could be opened now.
bool draft_check(Drafts *owner, const char *name, GError **error);

// For a process that is about to exit: deletes the open drafts, and blocks for ever any thread that
// would open, commit or discard one.
void drafts_halt(Drafts *drafts);
