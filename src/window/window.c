#include "window/window.h"

#include "platform/system.h"
#include "scene/scene.h"
#include "window/commands.h"
#include "window/frame.h"
#include "window/health.h"
#include "window/hearing.h"
#include "window/jobs.h"
#include "window/messages.h"
#include "window/open.h"
#include "window/recover.h"
#include "window/user.h"
#include "window/view.h"

#include <math.h>
#include <stdio.h>

// Seconds.
static const double IDLE_WAIT = .25, LISTENING_WAIT = 1. / 60, OPENING_TIME = 1.5, KIOSK_REST = 2;

// One failed frame is shown as a message, in case the user can undo its cause.
enum { MOST_FAILED_FRAMES = 120 };

// Keys count wherever they are pressed; all else of the projector's window does not.
static bool is_of_projector(const Window *window, const SDL_Event *event) {
    bool has_window = event->type == SDL_WINDOWEVENT ||
                      (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL);
    return has_window && projector_owns(&window->projector, event->window.windowID);
}

static void handle(Window *window, const SDL_Event *event) {
    if (is_of_projector(window, event)) {
        if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE &&
            !window->is_kiosk)
            projector_choose(&window->projector, -1);
        return;
    }
    UiView view = window_view(window);
    ControlsView controls = {
        .wheel_steps = view.shape_count > 1,
        .every_finger_stirs = scene_type(view.settings)->is_painted,
        .lacks_latin = SDL_GetScancodeFromKey(SDLK_s) == SDL_SCANCODE_UNKNOWN,
        .is_kiosk = window->is_kiosk,
        .is_covered = ui_claims(window->ui, &view, event),
    };
    SDL_GetWindowSize(window->context.window, &controls.window.width, &controls.window.height);
    SDL_Rect place = window_place(window);
    controls.margins.left = (float)place.x / (float)view.pixels.width;
    controls.margins.right = 1 - (float)(place.x + place.w) / (float)view.pixels.width;
    controls.margins.top = (float)place.y / (float)view.pixels.height;
    // A window that opens under a resting mouse hears of it as a motion.
    bool is_opening =
        event->type == SDL_MOUSEMOTION && clock_seconds() < window->started + OPENING_TIME;
    if (controls_is_input(event) && !is_opening) window_note_input(window);
    ui_handle(window->ui, &view, event);
    controls_handle(&window->controls, event, &controls, view.sink);
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT) SDL_free(event->drop.file);
}

// Waits up to `seconds` for the first event, then takes all that there are.
static void take_input(Window *window, double seconds) {
    SDL_Event event;
    int milliseconds = (int)(seconds * 1000);
    if (milliseconds > 0)
        SDL_WaitEventTimeout(NULL, milliseconds);
    else if (seconds > 0)
        g_usleep((gulong)(seconds * G_USEC_PER_SEC));
    while (SDL_PollEvent(&event)) handle(window, &event);
}

static bool track_hands(Window *window, double seconds) {
    if (!window->hands) return false;
    g_autoptr(GError) error = NULL;
    GestureStep step = {seconds, size_aspect(window_stage(window)),
                        scene_type(window_settings(window))->is_brushed,
                        window_user_sink(window).events};
    hands_advance(window->hands, &step, &error);
    window_report(window, error);
    if (hands_in_view(window->hands).count) window_note_input(window);
    if (hands_state(window->hands) == HANDS_ENDED) {
        window_stop_camera(window);
        window_say(window, "The video has ended");
    }
    return true;
}

// Once a frame, since each look costs GPU time. Only a take that repeats lets visitors join in.
static void watch_movement(Window *window) {
    const Glimpse *glimpse = window->hands ? hands_take_glimpse(window->hands) : NULL;
    const Player *player = &window->player;
    if (!glimpse || window->is_paused || (player_is_replaying(player) && !player->loops)) return;
    if (engine_watch(player->engine, glimpse))
        autopilot_yield(&window->player.pilot, player_sink(&window->player));
}

static double step_of_frame(Window *window, double elapsed) {
    if (window->is_paused) return 0;
    Pace pace = window_pace(window);
    double step = hearing_begin_frame(window, pace_step(&pace, elapsed)),
           duration = window->options->duration;
    return duration < 0 ? step : fmin(step, duration - window->shown_seconds);
}

static bool run_frame(Window *window, GError **error) {
    double now = clock_seconds(), elapsed = now - window->last_frame;
    Pace pace = window_pace(window);
    window->last_frame = now;
    window->next_frame =
        fmax(window->next_frame + pace_period(&pace), now + pace_period(&pace) / 2);

    watch_movement(window);
    double seconds = step_of_frame(window, elapsed);
    bool was_replaying = player_is_replaying(&window->player);
    g_autoptr(GError) failure = NULL;
    if (window_draw(window, seconds, seconds > 0 ? 0 : pace_step(&pace, elapsed), &failure)) {
        window->failed_frames = 0;
        if (seconds > 0) window_judge(window, elapsed);
    } else if (window->gpu->is_lost) {
        return window_recover(window, error);
    } else if (++window->failed_frames == 1) {
        window_report(window, failure);
    } else if (window->failed_frames > MOST_FAILED_FRAMES) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    window->shown_seconds += seconds;
    if (was_replaying && !player_is_replaying(&window->player) && window->options->duration < 0)
        window_say(window, "The take has ended");
    return true;
}

static void log_health(const Window *window) {
    Size size = window_frame_size(window);
    g_log(HEALTH_DOMAIN, G_LOG_LEVEL_DEBUG,
          "frames=%d frame_ms=%.1f size=%dx%d particles=%" G_GINT64_FORMAT
          " gl_objects=%d gpu_bytes=%zu",
          window->frames, window->frame_cost * 1000, size.width, size.height,
          engine_frame_settings(window->player.engine)->particles, health_count_objects(),
          window->gpu->bytes);
    fflush(stdout);
}

static bool is_over(const Window *window) {
    double duration = window->options->duration;
    return window->has_quit || (duration >= 0 && window->shown_seconds >= duration - 1e-9);
}

static bool run_loop(Window *window, GError **error) {
    bool is_idle = false, has_news = false;
    double last_turn = clock_seconds();
    while (!is_over(window)) {
        bool is_listening = window->hands || window->controllers.osc || window->controllers.ports;
        double longest_wait = is_listening ? LISTENING_WAIT : IDLE_WAIT;
        take_input(window, is_idle ? longest_wait
                                   : fmin(window->next_frame - clock_seconds(), longest_wait));
        double now = clock_seconds();
        has_news |= track_hands(window, now - last_turn);
        has_news |= window_tend(window);
        has_news |= hearing_tend(window);
        if (floor(now) != floor(last_turn) && health_is_logged()) log_health(window);
        last_turn = now;
        user_remember(window, false);
        // A kiosk's mouse is unseen, and would leave a hole wherever it was put down.
        if (window->is_kiosk && now > window->last_input + KIOSK_REST)
            controls_lift_mouse(&window->controls, window_user_sink(window));
        is_idle = !window->projector.window && context_is_hidden(&window->context);
        if (is_idle || window->has_quit || now < window->next_frame) continue;

        UiView view = window_view(window);
        has_news |= ui_update(window->ui, &view);
        is_idle = window->is_paused && !has_news && !window->wants_screenshot &&
                  !engine_status(window->player.engine).is_changing;
        has_news = false;
        if (!is_idle && !run_frame(window, error)) return false;
    }
    return true;
}

bool run_window(const Options *options, GError **error) {
    g_autofree Window *window = g_new0(Window, 1);
    window->options = options;
    GError *failure = NULL;
    if (window_open(window, &failure)) run_loop(window, &failure);
    window_close(window, failure ? NULL : &failure);
    if (!failure) return true;
    system_alert(failure->message);
    g_propagate_error(error, failure);
    return false;
}
