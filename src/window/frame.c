#include "window/frame.h"

#include "export/screenshot.h"
#include "window/messages.h"
#include "window/view.h"

#include <math.h>

// Under this, the slider that set the cap could hardly be dragged back.
static const double LEAST_CAP = 10;

Pace window_pace(const Window *window) {
    const Settings *settings = window_settings(window);
    double cap = settings->fps_cap ? fmax((double)settings->fps_cap, LEAST_CAP) : 0;
    return (Pace){
        .display_period = context_refresh_period(
            window->projector.window ? &(Context){.window = window->projector.window}
                                     : &window->context),
        .cap = window->options->fps > 0 ? window->options->fps : cap,
        .has_vsync = settings->vsync || window->is_paused,
    };
}

typedef struct {
    Screen *screen; // either is optional
    Screenshot *screenshot;
} Viewers;

static void share_picture(void *context, const Texture *band, int top) {
    const Viewers *viewers = context;
    if (viewers->screen) screen_receive(viewers->screen, band, top);
    if (viewers->screenshot) screenshot_receive(viewers->screenshot, band, top);
}

static void save_screenshot(Window *window, Screenshot *screenshot) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = screenshot_finish(screenshot, &error);
    if (path) window_say_saved(window, "the picture", path);
    window_report(window, error);
}

bool window_draw(Window *window, double seconds, double paused_seconds, GError **error) {
    window->screen.has_vsync = window_settings(window)->vsync;
    // A screenshot has the full resolution, whatever the quality.
    Size size = window->wants_screenshot ? window_stage(window) : window_frame_size(window);
    // Nor does it make room for the panel, so that frame is not shown: the picture would jump.
    float covered = window_is_preview(window) ? 0 : ui_covered(window->ui);
    bool is_shown = !window->wants_screenshot || covered == 0;
    Viewers viewers = {is_shown ? &window->screen : NULL,
                       window->wants_screenshot ? screenshot_begin(window->gpu, size) : NULL};
    window->wants_screenshot = false;

    if (is_shown) screen_begin(&window->screen, size, window_place(window));
    bool is_drawn = player_frame(&window->player,
                                 &(FrameParams){.seconds = seconds,
                                                .paused_seconds = paused_seconds,
                                                .size = size,
                                                .covered = is_shown ? covered : 0,
                                                .renderer = window->quality.renderer,
                                                .sink = {share_picture, &viewers}},
                                 error);
    if (is_shown) screen_show(&window->screen, ui_draw);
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
    Player *player = &window->player;
    const Settings *settings = window_settings(window);
    if (settings->scene != window->judged_scene || settings->particles != window->judged_count)
        quality_reconsider(&window->quality);
    window->judged_scene = settings->scene;
    window->judged_count = settings->particles;
    Pace pace = window_pace(window);
    elapsed = fmin(elapsed, fmax(2 * window->screen.cost, .1) + pace_period(&pace)); // not a gap
    smooth(&window->frame_period, fmax(elapsed, window->screen.cost), elapsed);
    smooth(&window->frame_cost, window->screen.cost, elapsed);

    // On a GPU they slow the frames for a moment only.
    if (thumbnails_are_drawing(window->thumbnails) && !window->gpu->tuning->is_the_cpu) return;
    EngineStatus status = engine_status(player->engine);
    QualityLimits limits = {
        .display_period = fmax(pace.display_period, pace_period(&pace)),
        .may_choose_renderer =
            window_settings(window)->renderer == RENDERER_AUTO && window->gpu->has_compute,
        .may_lower = window_settings(window)->auto_quality,
        .may_lower_count = !status.count_is_set || settings->particles == AUTO_COUNT,
        .most_share = status.most_share,
    };
    QualityChange change = quality_observe(&window->quality, &limits, window->screen.cost, elapsed);
    if (change == QUALITY_SAME || change == QUALITY_RENDERER) return;
    event_send(player_sink(player),
               &(Event){.kind = EVENT_SHARE, .x = (float)quality_share(&window->quality)});
    window_announce_quality(window, change);
}
