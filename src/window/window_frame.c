// One frame of the window, and the quality at which it is drawn.
#include "export/screenshot.h"
#include "ui/scale.h"
#include "window/window.h"

#include <math.h>

// Under this, the slider that set the cap could hardly be dragged back.
static const double LEAST_CAP = 10;

static const char *camera_state(const Hands *hands) {
    if (!hands) return NULL;
    return hands_state(hands) == HANDS_WATCHING ? "Camera on" : "Waiting for the camera";
}

static void describe_reduction(const Window *window, char *text, size_t size) {
    if (window->quality.level == 0) return;
    g_autofree char *count =
        scale_format((double)engine_settings(window->session.engine)->particles);
    g_snprintf(text, size, "Showing %s particles at %.0f%% resolution", count,
               100 * quality_resolution(&window->quality));
}

UiView window_view(Window *window) {
    const Session *session = &window->session;
    EngineStatus status = engine_status(session->engine);
    Size pixels = context_pixels(&window->context);
    int units = 1;
    SDL_GetWindowSize(window->context.window, &units, NULL);
    bool is_left_alone = clock_seconds() > window->last_input + session->settings.autopilot_delay;
    UiView view = {
        .settings = &session->settings,
        .sink = window_user_sink(window),
        .pixels = pixels,
        .scale = context_scale(&window->context),
        .pixels_per_unit = (float)pixels.width / (float)units,
        .gpu = window->gpu->name,
        .has_compute = window->gpu->has_compute,
        .renderer = status.renderer,
        .most_particles = window->gpu->tuning->most_particles,
        .frame_cost = window->frame_cost,
        .frame_period = window->frame_period,
        .shape_count = status.shape_count,
        .loading_progress = status.progress,
        .is_paused = window->is_paused,
        .is_fullscreen = context_is_fullscreen(&window->context),
        .is_recording = session->recorder,
        .is_replaying = session->take,
        .has_take = session->take_path,
        .is_unattended = !window->is_paused && (window->pilot.is_flying || is_left_alone),
        .take_seconds = session->time,
        .is_exporting = window->export_job.child,
        .export_progress = window->export_job.progress,
        .export_seconds_left = window->export_job.seconds_left,
        .camera = camera_state(window->hands),
        .hands = window->hands ? hands_in_view(window->hands) : (HandFrame){0},
    };
    if (status.loading) g_strlcpy(view.loading, status.loading, sizeof view.loading);
    describe_reduction(window, view.reduction, sizeof view.reduction);
    return view;
}

Pace window_pace(const Window *window) {
    const Settings *settings = &window->session.settings;
    double cap = settings->fps_cap ? fmax((double)settings->fps_cap, LEAST_CAP) : 0;
    return (Pace){
        .display_period = context_refresh_period(&window->context),
        .cap = window->options->fps > 0 ? window->options->fps : cap,
        .has_vsync = settings->vsync || window->is_paused,
    };
}

Size window_frame_size(const Window *window) {
    Size pixels = context_pixels(&window->context);
    double resolution = quality_resolution(&window->quality);
    return (Size){(int)ceil(pixels.width * resolution), (int)ceil(pixels.height * resolution)};
}

typedef struct {
    Screen *screen;
    Screenshot *screenshot; // optional
} Viewers;

static void share_picture(void *context, const Texture *band, int top) {
    const Viewers *viewers = context;
    screen_receive(viewers->screen, band, top);
    if (viewers->screenshot) screenshot_receive(viewers->screenshot, band, top);
}

static void save_screenshot(Window *window, Screenshot *screenshot) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = screenshot_finish(screenshot, &error);
    if (path) window_say_saved(window, "the picture", path);
    window_report(window, error);
}

bool window_draw(Window *window, double seconds, GError **error) {
    if (window->swap_interval != window->session.settings.vsync) {
        window->swap_interval = window->session.settings.vsync;
        SDL_GL_SetSwapInterval(window->swap_interval);
    }
    // A screenshot has the window's own resolution, whatever the quality.
    Size size =
        window->wants_screenshot ? context_pixels(&window->context) : window_frame_size(window);
    Viewers viewers = {&window->screen,
                       window->wants_screenshot ? screenshot_begin(window->gpu, size) : NULL};
    window->wants_screenshot = false;

    screen_begin(&window->screen, size);
    bool is_drawn = session_frame(&window->session,
                                  &(FrameParams){.seconds = seconds,
                                                 .size = size,
                                                 .renderer = window->quality.renderer,
                                                 .sink = {share_picture, &viewers}},
                                  error);
    screen_show(&window->screen, ui_draw);
    window->frames++;
    if (viewers.screenshot) save_screenshot(window, viewers.screenshot);
    return is_drawn;
}

void window_announce_quality(Window *window, QualityChange change) {
    UiView view = window_view(window);
    if (change == QUALITY_LOWERED) window_say(window, "%s, to stay smooth", view.reduction);
    if (change == QUALITY_RAISED && window->quality.level == 0)
        window_say(window, "Back to full quality");
}

// The read-out settles in about half a second.
static void smooth(double *shown, double latest, double elapsed) {
    *shown += (latest - *shown) * (*shown > 0 ? 1 - exp(-2 * elapsed) : 1);
}

void window_judge(Window *window, double elapsed) {
    Session *session = &window->session;
    Pace pace = window_pace(window);
    elapsed = fmin(elapsed, fmax(2 * window->screen.cost, .1) + pace_period(&pace)); // not a gap
    smooth(&window->frame_period, fmax(elapsed, window->screen.cost), elapsed);
    smooth(&window->frame_cost, window->screen.cost, elapsed);

    QualityLimits limits = {
        .display_period = fmax(pace.display_period, pace_period(&pace)),
        .may_choose_renderer =
            session->settings.renderer == RENDERER_AUTO && window->gpu->has_compute,
        .may_lower = session->settings.auto_quality,
        .may_lower_count = !session->count_is_set,
    };
    QualityChange change = quality_observe(&window->quality, &limits, window->screen.cost, elapsed);
    if (change != QUALITY_LOWERED && change != QUALITY_RAISED) return;
    g_autoptr(GError) error = NULL;
    session_show_share(session, quality_share(&window->quality), &error);
    window_report(window, error);
    window_announce_quality(window, change);
}
