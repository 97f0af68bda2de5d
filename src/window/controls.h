// Turns SDL's mouse, touch, key and drop events into the program's own. It calls nothing in SDL.
#pragma once

#include "input/command.h"
#include "input/gestures.h"

#include <SDL_events.h>

// The mouse is pointer 0, the fingers follow it, and the hands come last.
enum { MOST_FINGERS = FIRST_HAND_POINTER - 1 };

// What the meaning of an input depends on.
typedef struct {
    Size window; // in window units, as SDL gives the mouse's position
    struct {
        float left, right, top; // the bottom is as the top
    } margins;                  // around the picture, as shares of the window
    bool is_kiosk;              // only pointers count, and the chord that ends it
    bool wheel_steps;           // there are several shapes to step through
    bool every_finger_stirs;    // else all but the first repel
    bool lacks_latin;           // the keyboard layout has no Latin letters
    bool is_covered; // the panel lies under this input, and takes it unless a drag goes on
} ControlsView;

// Zero is the initial state.
typedef struct {
    Uint32 buttons;   // held since a press on the scene
    Uint16 modifiers; // KMOD_...
    bool is_orbiting;
    PointerState mouse;
    float x, y;  // of the mouse, from 0 to 1
    float wheel; // notches that have not yet made a step
    struct Finger {
        PointerState state; // POINTER_OFF: this place is free
        SDL_TouchID device;
        SDL_FingerID id;
    } fingers[MOST_FINGERS];
} Controls;

void controls_handle(Controls *controls, const SDL_Event *event, const ControlsView *view,
                     UserSink sink);

// Takes a mouse that only hovers off the picture, until it moves again.
void controls_lift_mouse(Controls *controls, UserSink sink);

// Whether a person is at the controls, as opposed to news about the window.
bool controls_is_input(const SDL_Event *event);
