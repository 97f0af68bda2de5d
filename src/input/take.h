// A take is a performance as text: starting settings and shapes, then one timed event a line.
// Its clock is simulated time since the first frame. This reads and plays one; take_recorder.h
// writes one. docs/formats.md describes the file.
#pragma once

#include "input/opening.h"
#include "input/sound_cue.h"

typedef struct Take Take;

// How a take begins. It is all borrowed from the take.
typedef struct {
    Opening opening;
    double seconds;                     // the time of the last line
    bool has_events, has_only_pointers; // beside conditions
    bool has_pointers;
    bool ends_paused;
    bool loops;          // in a window
    bool has_signals;    // of a live performance
    const GArray *songs; // of SoundCue: its EVENT_AUDIO lines
    const char *missing; // a message for the first file after the start that is not there, or NULL
} TakeOutline;

// Reads and checks the whole file, or returns NULL with an error that names the bad line.
Take *take_load(const char *path, GError **error);

// `text` is cut up in place. Errors call it `name`; files that it names are looked for in `folder`.
Take *take_parse(char *text, const char *name, const char *folder, GError **error);
void take_free(Take *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_free)

const TakeOutline *take_outline(const Take *take);

// Whether the file at `path` failed to load when the take was recorded, and so is not needed.
bool take_does_without(const Take *take, const char *path);

// Leaves out every later change to the settings that `pinned` has, and whatever else would
// change them.
void take_pin(Take *take, const SettingsPatch *pinned);

// Leaves out its songs and signals.
void take_drop_sound(Take *take);

// The field that the take starts with is read from its file, and not from the take.
void take_drop_opening_field(Take *take);

// Sends what happens after the last call and up to `seconds`, with pointers and the camera where
// they are at that moment. Call it before each frame with the time that the frame will show. One
// that `is_still`, of no length, also gets what happened during a pause at that time.
void take_play(Take *take, double seconds, bool is_still, EventSink sink);

// The next take_play starts from the beginning.
void take_rewind(Take *take);
