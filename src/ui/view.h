// All that the interface shows, for one pass. It changes things only through `sink`, which acts at
// once: so the view holds its own copy of any text that this could free.
#pragma once

#include "input/command.h"
#include "input/hand.h"

typedef struct {
    const Settings *settings; // the base settings
    const char *hint;         // for a newcomer to this scene
    bool can_clear;
    UserSink sink;

    Size pixels;
    float scale;           // pixels to a point, on this display
    float pixels_per_unit; // of SDL's positions

    const char *gpu;
    bool has_compute;
    RendererKind renderer;
    double most_particles;           // that it is sensible to ask for
    double frame_cost, frame_period; // seconds
    char reduction[64];              // what automatic quality has lowered, if anything

    int shape_count;
    char loading[256]; // a file's name, if any
    float loading_progress;

    bool is_paused, is_fullscreen, is_recording, is_replaying, has_take;
    bool is_unattended; // nobody is there: the interface leaves the picture alone
    double take_seconds;

    bool is_exporting;
    double export_progress, export_seconds_left; // the latter is negative while unknown

    const char *camera; // its state in words, or NULL while it is off
    HandFrame hands;
} UiView;

static inline void view_command(const UiView *view, CommandKind kind, const char *text) {
    command_send(view->sink, &(Command){.kind = kind, .text = text});
}

static inline void view_event(const UiView *view, EventKind kind, const char *text) {
    event_send(view->sink.events, &(Event){.kind = kind, .text = text});
}
