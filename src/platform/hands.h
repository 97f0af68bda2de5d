// The camera: runs the tracker, `curlfield-hands`, turns the hands that it sees into events, and
// passes on its small pictures. The camera is open only between hands_start and hands_stop, and the
// tracker ends with this process however that ends.
#pragma once

#include "base/error.h"
#include "input/gestures.h"
#include "input/glimpse.h"

// The source that means the first camera.
#define HANDS_FIRST_CAMERA "camera"

typedef struct Hands Hands;

typedef enum {
    HANDS_LIVE,    // for a window: never waits, and tries again until a camera is back
    HANDS_IN_STEP, // for an output: waits for the tracker, so that a file gives the same events
} HandsPace;

typedef enum {
    HANDS_WAITING,  // for the first picture, or for the camera to come back
    HANDS_WATCHING, // pictures are arriving, or the source is a still
    HANDS_ENDED,    // the file is over or unreadable, and no more events will come
} HandsState;

// What a camera is opened for: one or both.
typedef struct {
    bool hands, movement;
} CameraUse;

// `source` is a camera or a local file. Fails if the tracker is not installed.
Hands *hands_start(const char *source, CameraUse use, HandsPace pace, GError **error);

// Lets go of all that the hands hold, through `sink` (which may be zero). Accepts NULL.
void hands_stop(Hands *hands, EventSink sink);

// Call before each frame, paused or not. False reports a problem, once: an output should fail,
// and a window should show it and keep calling.
bool hands_advance(Hands *hands, const GestureStep *step, GError **error);

// The newest picture, once, if the camera is open for movement; else NULL. It is valid until the
// next hands_advance.
const Glimpse *hands_take_glimpse(Hands *hands);

HandsState hands_state(const Hands *hands);

// The hands now in view, mirrored, for a drawing of the skeleton.
HandFrame hands_in_view(const Hands *hands);
