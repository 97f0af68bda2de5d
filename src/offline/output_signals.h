// The signals of a song as a table: a header, then a row for each frame.
#pragma once

#include "audio/song.h"
#include "base/atomic_file.h"

bool signals_write(const Song *song, double fps, int64_t frames, AtomicFiles *files,
                   const char *path, GError **error);
