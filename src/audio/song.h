// The signals of a whole recording, a hundred times a second. The sound itself is not kept.
#pragma once

#include "base/error.h"
#include "settings/signals.h"

enum { SONG_MOST_HOURS = 12 };

typedef struct Song Song;

typedef struct {
    bool as_live;        // hear it as it would be heard live, with no look-ahead
    double most_seconds; // stop there; 0 for the whole
    const int *cancel;   // atomic: another thread may set it. May be NULL
} SongOptions;

// Decodes and analyses `path`, which may be SOUND_STREAM. Blocks until that is done.
Song *song_load(const char *path, SongOptions options, GError **error);

// It never changes, and is shared. song_unref accepts NULL.
Song *song_ref(Song *song);
void song_unref(Song *song);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Song, song_unref)

const char *song_path(const Song *song);
double song_seconds(const Song *song);

// What was wrong with a file that could still be read, or NULL.
const char *song_warning(const Song *song);

// Silence before its start and after its end.
Signals song_signals(const Song *song, double time);
