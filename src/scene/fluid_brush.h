// Turns pointers into the fluid's strokes, and chooses their colours.
#pragma once

#include "fluid/fluid.h"
#include "input/pointers.h"

// Zero is the initial state.
typedef struct {
    FluidStroke strokes[FLUID_MOST_STROKES]; // gathered for the next step
    int count;
    int presses;
    struct BrushTrack {
        int stroke;  // 1 + its place in `strokes`; 0 if it has none yet
        float place; // in the cycle of colours, which is 1 long
    } tracks[MOST_POINTERS];
} Brushes;

// Gathers the part of each stroke from `from` to `to` (0 to 1), in a tank of `extent`. A pointer's
// parts join into one, so a step gets the same strokes at any frame rate.
void brushes_add(Brushes *brushes, const Settings *settings, const Strokes *strokes, float from,
                 float to, const vec2 extent);

// The brush that movement before the camera is at `time`. `field` may be empty.
FluidMovement brushes_movement(const Settings *settings, const Texture *field, double time);

// After the step that used them.
void brushes_forget_strokes(Brushes *brushes);

// The coloured vortices on which the scene opens.
FluidStart brushes_opening(const Settings *settings, const vec2 extent);
