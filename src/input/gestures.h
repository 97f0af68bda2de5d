// Turns hands into events, as in a mirror. The index fingertip is a pointer, a pinch turns the
// scene, and a swipe of the open hand steps through the shapes.
#pragma once

#include "input/event.h"
#include "input/hand.h"

// Hands are the last pointers.
enum { FIRST_HAND_POINTER = MOST_POINTERS - MOST_HANDS };

// One frame of the viewer.
typedef struct {
    double seconds;   // since the last one: by the wall clock in a window, simulated in an output
    float aspect;     // its width over its height
    bool only_hovers; // a fingertip brushes the scene, and does not press it
    EventSink sink;
} GestureStep;

typedef struct Gestures Gestures;

Gestures *gestures_create(void);
void gestures_destroy(Gestures *gestures);

// Takes the camera's next frame, unmirrored. Frames come at any rate, in order of time.
void gestures_see(Gestures *gestures, const HandFrame *frame);

// There are no more frames for now: every hand is lost, and time may start again.
void gestures_let_go(Gestures *gestures);

// Sends the events of one step. Pointers glide between the camera's frames.
void gestures_step(Gestures *gestures, const GestureStep *step);
