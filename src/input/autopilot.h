// Plays a scene that nobody is playing: strokes of the pointer, a slowly turning camera and, if the
// settings ask, one preset after another. It needs no window, and the same steps give the same
// events.
#pragma once

#include "input/event.h"

// How a scene is best played.
typedef struct {
    double period, stroke; // seconds from one stroke to the next, and of each
    PointerState state;
    bool pushes;      // every third stroke is a short push
    double turn;      // frame heights of drag a second that circle it
    double sway, nod; // frame heights that the camera swings across, and up and down
} Flight;

// Zero is the initial state.
typedef struct {
    double rest;  // seconds since the last input
    double flown; // seconds of all flights, so that each goes on from the last
    double shown; // seconds of this flight with the present preset
    bool has_yielded, is_flying;
} Autopilot;

// Sends the events of the next `seconds`. With `autopilot` on it flies at once; with auto, and
// after any input, it first waits for `autopilot_delay`.
// True when it is time for the next look.
bool autopilot_advance(Autopilot *pilot, const Settings *settings, const Flight *flight,
                       double seconds, EventSink sink);

// A person has taken over: lets go of the pointer and starts to wait again.
void autopilot_yield(Autopilot *pilot, EventSink sink);
