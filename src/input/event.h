// Everything that decides the picture. Mouse, touch, panel, hands, takes and the autopilot all
// speak in these, and the engine tells the recorder of a take in them.
#pragma once

#include "base/size.h"
#include "settings/settings.h"

enum { MOST_POINTERS = 8 };

// A drag may leave the frame, this far.
#define LEAST_POSITION (-4.F)
#define MOST_POSITION 5.F

typedef enum { POINTER_OFF, POINTER_HOVER, POINTER_ATTRACT, POINTER_REPEL } PointerState;

typedef enum { CURVE_SMOOTH, CURVE_LINEAR, CURVE_IN, CURVE_OUT } Curve;

// For EVENT_LOOK: as long as the `transition` setting says.
#define USUAL_TRANSITION (-1.F)

typedef enum {
    EVENT_POINTER,  // `pointer` is now at `x`, `y` (0 to 1 from the top left) in `state`
    EVENT_ORBIT,    // turns the scene as a drag of `x`, `y` frame heights would
    EVENT_ZOOM,     // magnifies by 2 to the power `x`
    EVENT_SET,      // the settings of `patch` change, all or none
    EVENT_FILE,     // `text` is the path of a picture or model to show
    EVENT_TEXT,     // `text` is words to show
    EVENT_FADE,     // the picture on screen fades into the next ones over `x` seconds
    EVENT_NEXT,     // shape
    EVENT_PREVIOUS, // shape
    EVENT_RESET,
    EVENT_CLEAR,
    EVENT_STAY,     // the next file or text does not change the scene
    EVENT_LIST,     // this frame's next files and texts replace the list; number `x` of them shows
    EVENT_EASE,     // the settings of `patch` travel there along `curve` in `x` seconds
    EVENT_LOOK,     // the look turns into `patch` in `x` seconds; see look.h
    EVENT_SIGNALS,  // `signals` are heard from now on; while all are 0, the song's are
    EVENT_MOVEMENT, // `text` is what moves before the camera, as movement.h writes it

    // Conditions: the engine meets them by itself, and a replay is told of them.
    EVENT_PAUSE,    // a frame in which no time is simulated stands for `x` seconds
    EVENT_SIZE,     // frames have this `size`; from a take, `x` is its aspect over the take's last
    EVENT_LOADING,  // what is being loaded does not arrive...
    EVENT_LOADED,   // ...until now
    EVENT_FAILED,   // the file at `text` did not load; if that is empty, words or a built-in shape
    EVENT_AUDIO,    // the song at `text`, or none if that is empty, plays on from `x` seconds
    EVENT_BLACKOUT, // the picture goes dark if `x` is 1, and comes back if it is 0
    EVENT_LAG,      // a video is shown `x` frames late, since its decoder is slow
    EVENT_FIELD,    // the user's field is the GLSL in `text`, whatever its file holds

    // How this machine shows a performance is no part of its take.
    EVENT_SHARE, // only `x` of a count that the user has not set is shown; 0 shows one particle
    EVENT_FREE_COUNT, // the count is no longer one that the user has set
    EVENT_COUNT
} EventKind;

typedef struct {
    EventKind kind;
    int pointer; // below MOST_POINTERS
    PointerState state;
    float x, y;
    Size size;
    const SettingsPatch *patch; // borrowed for the call, as is `text`
    const char *text;
    Curve curve;
    PackedSignals signals;
    struct Song *song; // optional: that of `text`, already analysed
} Event;

static inline bool event_is_shape(const Event *event) {
    return event->kind == EVENT_FILE || event->kind == EVENT_TEXT;
}

static inline bool event_is_condition(const Event *event) {
    return event->kind >= EVENT_PAUSE && event->kind <= EVENT_FIELD;
}

// Where a source of events sends them.
typedef struct {
    void (*receive)(void *context, const Event *event);
    void *context;
} EventSink;

static inline void event_send(EventSink sink, const Event *event) {
    sink.receive(sink.context, event);
}

static inline void event_send_patch(EventSink sink, const SettingsPatch *patch) {
    event_send(sink, &(Event){.kind = EVENT_SET, .patch = patch});
}

static inline void event_send_look(EventSink sink, const SettingsPatch *look, float seconds) {
    event_send(sink, &(Event){.kind = EVENT_LOOK, .patch = look, .x = seconds});
}

// A cross-fade is so long that pictures do not flash, however fast they are asked for.
#define FADE_SECONDS .8F
