// The sound of a video, which ffmpeg takes from the songs' own files.
#pragma once

#include "export/format.h"
#include "input/sound_cue.h"

typedef struct {
    const SoundCue *cues; // in order
    int count;
    double seconds; // of the video
} Soundtrack;

// Adds what follows ffmpeg's first input, the pictures: nothing if there is no sound, or the
// format holds none.
bool soundtrack_add(const Soundtrack *track, OutputFormat format, GStrvBuilder *arguments,
                    GError **error);
