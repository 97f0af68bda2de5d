#include "window/view.h"

#include "scene/scene.h"
#include "settings/scale.h"
#include "window/commands.h"

static const char *camera_state(const Hands *hands) {
    if (!hands) return NULL;
    return hands_state(hands) == HANDS_WATCHING ? "Camera on" : "Waiting for the camera";
}

static void describe_reduction(const Window *window, char *text, size_t size) {
    if (window->quality.level == 0) return;
    g_autofree char *count =
        scale_format((double)engine_frame_settings(window->player.engine)->particles);
    g_snprintf(text, (gulong)size, "Showing %s particles at %.0f%% resolution", count,
               100 * quality_resolution(&window->quality));
}

static void describe_sound(const Hearing *hearing, EngineStatus status, UiView *view) {
    view->signals = status.signals;
    view->tapped_tempo = hearing->taps.period > 0 ? 60 / hearing->taps.period : 0;
    if (hearing->job) {
        g_autofree char *name = g_filename_display_basename(song_job_path(hearing->job));
        g_strlcpy(view->loading, name, sizeof view->loading);
    }
    if (status.song) {
        g_autofree char *name = g_filename_display_basename(song_path(status.song));
        g_strlcpy(view->song, name, sizeof view->song);
        view->hears = HEARS_SONG;
        view->song_time = status.song_time;
        view->song_seconds = song_seconds(status.song);
    }
    if (!hearing->capture) return;
    const InputType *type = capture_type(hearing->capture);
    view->hears = type == &INPUT_SYSTEM       ? HEARS_SYSTEM
                  : type == &INPUT_MICROPHONE ? HEARS_MICROPHONE
                                              : HEARS_STREAM;
    static const char *const signs[] = {[HEARS_SYSTEM] = "Hearing the computer",
                                        [HEARS_MICROPHONE] = "Microphone on",
                                        [HEARS_STREAM] = "Hearing a stream"};
    view->listening = capture_is_open(hearing->capture) ? signs[view->hears]
                      : type->returns                   ? "Waiting for sound"
                                                        : NULL;
}

static void describe_controllers(const Controllers *controllers, UiView *view) {
    view->bindings = &controllers->bindings;
    view->midi_inputs = controllers->ports ? midi_ports_count(controllers->ports) : -1;
    if (controllers->osc) view->osc = osc_status(controllers->osc);
    if (!controllers->is_learning) return;
    const char *name = controllers->bindings.target.name;
    g_snprintf(view->learning, sizeof view->learning, "%s%s",
               name ? "Move a knob or press a pad for " : "Click a control to bind",
               name ? name : "");
}

UiView window_view(Window *window) {
    const Player *player = &window->player;
    EngineStatus status = engine_status(player->engine);
    Size pixels = context_pixels(&window->context);
    int units = 1;
    SDL_GetWindowSize(window->context.window, &units, NULL);
    bool is_left_alone =
        clock_seconds() > window->last_input + window_settings(window)->autopilot_delay;
    UiView view = {
        .settings = window_settings(window),
        .frame_settings = engine_frame_settings(player->engine),
        .boards = window->boards,
        .crossfader = &window->crossfader,
        .displays = &window->projector.displays,
        .thumbnails = window->thumbnails,
        .projector = window->projector.is_wanted ? window->projector.display : -1,
        .is_mouse_away =
            window->projector.window && SDL_GetMouseFocus() == window->projector.window,
        .stage = window_stage(window),
        .guide = window->guide,
        .is_black = status.is_black,
        .is_kiosk = window->is_kiosk,
        .hint = scene_type(window_settings(window))->hint,
        .can_clear = scene_type(window_settings(window))->is_painted,
        .sink = window_user_sink(window),
        .pixels = pixels,
        .scale = context_scale(&window->context),
        .pixels_per_unit = (float)pixels.width / (float)units,
        .gpu = window->gpu->name,
        .has_compute = window->gpu->has_compute,
        .renderer = status.renderer,
        .most_particles = window->gpu->tuning->most_particles,
        .particles = engine_frame_settings(player->engine)->particles,
        .frame_cost = window->frame_cost,
        .frame_period = window->frame_period,
        .shape_count = status.shape_count,
        .loading_progress = status.progress,
        .is_paused = window->is_paused,
        .is_fullscreen = context_is_fullscreen(&window->context),
        .is_recording = player->recorder,
        .is_replaying = player_is_replaying(player),
        .has_take = window->take_path,
        .is_unattended = !window->is_paused && !window->projector.is_wanted &&
                         (window->player.pilot.is_flying || is_left_alone),
        .take_seconds = player->time,
        .is_exporting = window->export_job.child,
        .export_progress = window->export_job.progress,
        .export_seconds_left = window->export_job.seconds_left,
        .camera = camera_state(window->hands),
        .hands = window->hands ? hands_in_view(window->hands) : (HandFrame){0},
    };
    if (status.loading) g_strlcpy(view.loading, status.loading, sizeof view.loading);
    describe_reduction(window, view.reduction, sizeof view.reduction);
    view.turn = engine_list(player->engine, g_array_set_size(window->shapes, 0));
    view.shapes = events_of_array(window->shapes);
    describe_controllers(&window->controllers, &view);
    describe_sound(&window->hearing, status, &view);
    return view;
}
