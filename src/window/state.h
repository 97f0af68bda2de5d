// The state of the window, for the files that window.h lists.
#pragma once

#include "audio/capture.h"
#include "audio/song_job.h"
#include "audio/speaker.h"
#include "audio/tap.h"
#include "cli/options.h"
#include "platform/hands.h"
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

typedef struct {
    const Options *options;
    Context context;
    Gpu *gpu;
    Screen screen;
    Player player;
    char *take_path; // of the take last recorded or played
    Ui *ui;

    // The sources of events.
    Controls controls;
    Hands *hands;
    Hearing hearing;
    Storyboard storyboard;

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
    int frames, failed_frames, swap_interval;
    bool is_paused, wants_screenshot, has_quit;
} Window;

static inline double clock_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static inline const Settings *window_settings(const Window *window) {
    return engine_settings(window->player.engine);
}

static inline Size window_frame_size(const Window *window) {
    return quality_size(&window->quality, context_pixels(&window->context));
}

// For a new engine.
static inline EngineParams window_engine_params(const Window *window) {
    return (EngineParams){.gpu = window->gpu,
                          .size = window_frame_size(window),
                          .is_live = true,
                          .share = quality_share(&window->quality)};
}
