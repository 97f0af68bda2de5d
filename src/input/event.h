// Everything that a user can do to a scene. Mouse, touch, panel, hands, takes and the autopilot all
// speak in these.
#pragma once

#include "settings/settings.h"

enum { MOST_POINTERS = 8 };

typedef enum { POINTER_OFF, POINTER_HOVER, POINTER_ATTRACT, POINTER_REPEL } PointerState;

typedef enum {
    EVENT_POINTER,  // `pointer` is now at `x`, `y` (0 to 1 from the top left) in `state`
    EVENT_ORBIT,    // turns the scene as a drag of `x`, `y` frame heights would
    EVENT_ZOOM,     // magnifies by 2 to the power `x`
    EVENT_SET,      // `setting` takes the value `text`
    EVENT_FILE,     // `text` is the path of a picture or model to show
    EVENT_TEXT,     // `text` is words to show
    EVENT_FADE,     // the picture on screen fades into the next ones over `x` seconds
    EVENT_NEXT,     // shape
    EVENT_PREVIOUS, // shape
    EVENT_RESET,
    EVENT_CLEAR,
} EventKind;

typedef struct {
    EventKind kind;
    int pointer; // below MOST_POINTERS
    PointerState state;
    float x, y;
    SettingId setting;
    const char *text; // borrowed for the call
} Event;

// Where a source of events sends them.
typedef struct {
    void (*receive)(void *context, const Event *event);
    void *context;
} EventSink;

static inline void event_send(EventSink sink, const Event *event) {
    sink.receive(sink.context, event);
}
