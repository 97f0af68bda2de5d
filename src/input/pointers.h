// Gathers pointer events, however many arrive, into one stroke a pointer for each step.
#pragma once

#include "input/event.h"

#include <cglm/types.h>

// A pointer's way through one step, from 0 to 1 across the frame from the top left.
typedef struct {
    int pointer;
    PointerState state; // never POINTER_OFF
    bool begins;        // the pointer took this state in this step
    vec2 from, to;
} Stroke;

typedef struct {
    int count;
    Stroke each[MOST_POINTERS];
} Strokes;

// Zero is the initial state.
typedef struct {
    struct PointerTrack {
        Stroke pending;     // since the last pointers_take
        PointerState state; // now; a press that has ended is still `pending`
        vec2 position;
    } each[MOST_POINTERS];
} Pointers;

void pointers_move(Pointers *pointers, const Event *event);

// The strokes since the last call. A press is in them even if it was released at once.
Strokes pointers_take(Pointers *pointers);

// Part `index` of `parts` equal ones, for a frame that is split into several steps.
Strokes strokes_part(const Strokes *strokes, int index, int parts);
