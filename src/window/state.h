// The state of the window, for the files that window.h lists.
#pragma once

#include "audio/capture.h"
#include "audio/song_job.h"
#include "audio/speaker.h"
#include "audio/tap.h"
#include "cli/options.h"
#include "content/field.h"
#include "engine/history.h"
#include "platform/hands.h"
#include "remote/midi_clock.h"
#include "shape/load.h"
#include "ui/ui.h"
#include "window/controls.h"
#include "window/export_job.h"
#include "window/pacing.h"
#include "window/quality.h"
#include "window/screen.h"

// Zero is silence.
typedef struct {
    Capture *capture;
    SongJob *job;
    TapTempo taps;

    Speaker *speaker;
    Song *song;      // the engine's...
    double time;     // ...and its time, when they were last looked at
    double next_try; // for a speaker
    bool is_mute;    // and the user has been told
} Hearing;

// Zero is none.
typedef struct {
    Osc *osc;
    MidiPorts *ports;
    Bindings bindings;
    MidiClock clock;
    bool has_clock, is_learning;
} Controllers;

// The file of the preset in use.
typedef struct {
    char *path;
    FieldWatch file;
    SettingsPatch look; // as it last loaded
} WatchedLook;

// What comes by OSC is neither remembered nor undone.
typedef enum { FROM_USER, FROM_MIDI, FROM_OSC, FROM_HISTORY } Origin;

typedef struct {
    const Options *options;
    Context context;
    Gpu *gpu;
    Screen screen;
    Projector projector;
    Size guide; // the shape of an export that is being framed, or zero
    Player player;
    char *take_path; // of the take last recorded or played
    Ui *ui;
    Thumbnails *thumbnails;
    GArray *shapes; // of Event, for the view
    History history;
    guint take_step; // the length of its past once the take had been opened

    // The sources of events.
    Controls controls;
    Hands *hands;
    Hearing hearing;
    Controllers controllers;
    Crossfader crossfader;
    WatchedLook watched_look;
    Storyboard boards[BOARD_KINDS];
    Origin origin; // of what is being sent

    Quality quality;
    SceneKind judged_scene; // the work that it last saw
    int64_t judged_count;

    // Work beside the frames.
    ExportJob export_job;
    Child *dialog;
    SettingId dialog_setting; // which the dialog's file is for; SETTING_COUNT to open it
    bool dialog_is_for_song;  // so a video is heard, and not shown
    Load *palette_picture;
    SettingId palette_setting;

    // For the next start.
    Settings defaults; // with the desktop's preferences
    SettingsPatch remembered;
    bool is_confirmed, has_unsaved_change, has_failed_to_save;

    // Seconds on the monotonic clock.
    double started, last_frame, next_frame, last_input, last_change, last_reset;
    double frame_period, frame_cost; // smoothed
    double shown_seconds;            // simulated since the first frame
    int frames, failed_frames;
    bool is_paused, is_kiosk, wants_screenshot, has_quit;
} Window;

static inline double clock_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static inline Instant window_instant(const Window *window) {
    return (Instant){clock_seconds(), window->frames};
}

static inline const Settings *window_settings(const Window *window) {
    return engine_settings(window->player.engine);
}

// A person is at the controls.
static inline void window_note_input(Window *window) {
    window->last_input = clock_seconds();
    autopilot_yield(&window->player.pilot, player_sink(&window->player));
}

// The picture has a shape of its own, and the window previews it.
static inline bool window_is_preview(const Window *window) {
    return window->projector.pixels.width || window->guide.width;
}

// Of the picture at full quality. It stays the projector's while that is unplugged.
static inline Size window_stage(const Window *window) {
    if (window->projector.pixels.width) return window->projector.pixels;
    Size pixels = context_pixels(&window->context);
    SDL_Rect place = screen_fit(pixels, 0, window->guide.width ? window->guide : pixels);
    return (Size){place.w, place.h};
}

// Where the window shows the picture, in pixels from its top left.
static inline SDL_Rect window_place(const Window *window) {
    float covered = window->ui && window_is_preview(window) ? ui_covered(window->ui) : 0;
    return screen_fit(context_pixels(&window->context), covered, window_stage(window));
}

static inline Size window_frame_size(const Window *window) {
    return quality_size(&window->quality, window_stage(window));
}

// For a new engine.
static inline EngineParams window_engine_params(const Window *window) {
    return (EngineParams){.gpu = window->gpu,
                          .size = window_frame_size(window),
                          .is_live = true,
                          .share = quality_share(&window->quality)};
}
