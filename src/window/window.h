// The state of run_window, shared by its files: window.c has the loop, window_start.c the start and
// what is remembered for the next, window_frame.c the frame, and window_commands.c the commands.
#pragma once

#include "input/autopilot.h"
#include "platform/hands.h"
#include "shape/load.h"
#include "ui/ui.h"
#include "window/controls.h"
#include "window/export_job.h"
#include "window/pacing.h"
#include "window/quality.h"
#include "window/screen.h"

typedef struct {
    const Options *options;
    Context context;
    Gpu *gpu;
    Screen screen;
    Session session;
    Ui *ui;

    // The sources of events.
    Controls controls;
    Autopilot pilot;
    Hands *hands;

    Quality quality;

    // Work beside the frames.
    ExportJob export_job;
    Child *dialog;
    SettingId dialog_setting; // which the dialog's file is for; SETTING_COUNT to open it
    Load *palette_picture;
    SettingId palette_setting;

    // For the next start.
    Settings defaults; // with the desktop's preferences
    SettingsPatch remembered;
    bool is_confirmed, has_unsaved_change, has_failed_to_save;

    // Seconds on the monotonic clock.
    double started, last_frame, next_frame, last_input, last_change;
    double frame_period, frame_cost; // smoothed
    double shown_seconds;            // simulated since the first frame
    int frames, failed_frames, swap_interval;
    bool is_paused, wants_screenshot, has_quit;
} Window;

static inline double clock_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

// Everything up to and including the first frame. window_close accepts what a failure leaves.
bool window_open(Window *window, GError **error);
bool window_close(Window *window, GError **error);

// Saves the settings for the next start once they have changed and then run well for a moment.
void window_remember(Window *window, bool is_closing);

UiView window_view(Window *window);
Pace window_pace(const Window *window);
Size window_frame_size(const Window *window);

// Steps by `seconds`, and shows the picture with the interface as last updated.
bool window_draw(Window *window, double seconds, GError **error);

// Lets automatic quality see the frame just drawn, which came `elapsed` after the one before.
void window_judge(Window *window, double elapsed);
void window_announce_quality(Window *window, QualityChange change);

// The sinks. The first is for what a person does, and the second for takes and the autopilot.
UserSink window_user_sink(Window *window);
EventSink window_scene_sink(Window *window);

// Attends to the work beside the frames. True if the interface has news of it.
bool window_tend(Window *window);

void window_start_hands(Window *window, const char *source);

void window_say(Window *window, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Says where `what` went, and prints the path.
void window_say_saved(Window *window, const char *what, const char *path);

// Shows `error`, if it is one, and prints it too.
void window_report(Window *window, const GError *error);
