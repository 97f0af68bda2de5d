// Which knob or pad of a MIDI controller does what.
#pragma once

#include "remote/midi_ports.h"
#include "remote/request.h"

typedef struct {
    char *control;  // "knob 7, channel 1"
    char *name;     // of a request...
    char *argument; // ...and what was clicked, which a pad asks for; may be empty

    // Private. Positions run from 0 to 1, and are below 0 until there is one.
    double position; // of the knob
    double left_at;  // where the knob last put its setting
} Binding;

// Zero is empty.
typedef struct {
    GArray *all;    // of Binding
    bool listens;   // the user wants MIDI at each start
    Binding target; // that waits for a knob or pad, if it has a name
} Bindings;

// What the knobs move.
typedef struct {
    Settings settings;
    double crossfade;
    double most_particles; // where that slider ends
} Desk;

typedef enum { HEARD_NOTHING, HEARD_REQUEST, HEARD_BINDING } Heard;

// A file that is not there is empty. One that cannot be read is kept under another name.
bool bindings_load(Bindings *bindings, const char *path, GError **error);
bool bindings_save(const Bindings *bindings, const char *path, GError **error);
void bindings_clear(Bindings *bindings);

// The next knob or pad is bound to this. A NULL name cancels that.
void bindings_await(Bindings *bindings, const char *name, const char *argument);
void bindings_remove(Bindings *bindings, int index);

// "speed" for a knob, "preset fire" for a pad. Free with g_free.
char *binding_title(const Binding *binding);

// Makes a binding, or a request which `desk` then reflects. A knob takes over only once it has
// reached the place where its setting is.
Heard bindings_hear(Bindings *bindings, const MidiMessage *message, Desk *desk, Request *request);
