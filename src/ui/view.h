// All that the interface shows, for one pass. It changes things only through `sink`, which acts at
// once: so the view holds its own copy of any text that this could free.
#pragma once

#include "input/command.h"
#include "input/crossfader.h"
#include "input/hand.h"
#include "input/storyboard.h"
#include "platform/projector.h"
#include "remote/bindings.h"
#include "remote/osc.h"
#include "ui/thumbnails.h"

typedef enum { HEARS_NOTHING, HEARS_SONG, HEARS_SYSTEM, HEARS_MICROPHONE, HEARS_STREAM } Hears;

typedef struct {
    const Settings *settings; // the base settings
    const Settings *frame_settings;
    const char *hint; // for a newcomer to this scene
    bool can_clear;
    UserSink sink;

    Size pixels;
    Size stage, guide;     // of the picture, and of an export that it is framed for, or zero
    float scale;           // pixels to a point, on this display
    float pixels_per_unit; // of SDL's positions

    const char *gpu;
    bool has_compute;
    RendererKind renderer;
    double most_particles;           // that it is sensible to ask for
    int64_t particles;               // that are shown
    double frame_cost, frame_period; // seconds
    char reduction[64];              // what automatic quality has lowered, if anything

    int shape_count;   // that the scene steps through
    Events shapes;     // the user's own...
    int turn;          // ...and the one that shows
    char loading[256]; // a file's name, if any
    float loading_progress;

    bool is_paused, is_fullscreen, is_recording, is_replaying, has_take;
    bool is_unattended; // nobody is there: the interface leaves the picture alone
    double take_seconds;

    bool is_exporting;
    double export_progress, export_seconds_left; // the latter is negative while unknown

    const char *camera; // its state in words, or NULL while it is off
    HandFrame hands;

    Hears hears;
    const char *listening; // the state of a live input in words, or NULL while there is none
    char song[256];        // its name, if any
    double song_time, song_seconds;
    Signals signals;
    double tapped_tempo; // beats a minute, or 0

    const Storyboard *boards; // by BoardKind
    const Crossfader *crossfader;
    Thumbnails *thumbnails;
    const Displays *displays;
    int projector; // its display, or -1
    bool is_black, is_kiosk;
    bool is_mouse_away; // on the projector

    int midi_inputs; // -1 while MIDI is off
    const Bindings *bindings;
    char learning[96]; // what to do next to make a binding, if one is being made
    OscStatus osc;     // zero while it is off
} UiView;

static inline void view_command(const UiView *view, CommandKind kind, const char *text) {
    command_send(view->sink, &(Command){.kind = kind, .text = text});
}

static inline void view_event(const UiView *view, EventKind kind, const char *text) {
    event_send(view->sink.events, &(Event){.kind = kind, .text = text});
}
