// Plays a file aloud from some point, decoding as it goes. To seek, start another.
#pragma once

#include "base/error.h"

typedef struct Speaker Speaker;

// It starts paused.
Speaker *speaker_start(const char *path, double start, GError **error);
void speaker_destroy(Speaker *speaker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Speaker, speaker_destroy)

void speaker_pause(Speaker *speaker, bool paused);

// The time in the file that is sounding now. It stands still until the first sound is decoded.
double speaker_position(Speaker *speaker);

// The device has gone.
bool speaker_is_lost(const Speaker *speaker);

// All of the file has been played.
bool speaker_has_ended(Speaker *speaker);
