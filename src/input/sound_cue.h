#pragma once

// From `time` in a performance until the next cue, the file at `path` sounds from `position`. An
// empty path is silence.
typedef struct {
    double time, position;
    const char *path;
} SoundCue;
