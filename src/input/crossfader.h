// A fader between two looks. What cannot move, such as the scene, fades across near the middle.
#pragma once

#include "input/event.h"

// Zero has no looks yet.
typedef struct {
    Settings looks[2];
    char names[2][64];
    double position; // 0 to 1
    int side;        // whose scene and choices show
} Crossfader;

// `source` is a preset's name or file.
bool crossfader_load(Crossfader *fader, int side, const char *source, GError **error);

// With `keeps_shapes`, it restyles the user's shapes and leaves the scene.
void crossfader_move(Crossfader *fader, double position, const Settings *present, bool keeps_shapes,
                     EventSink sink);
