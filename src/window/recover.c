#include "window/recover.h"

#include "window/messages.h"
#include "window/view.h"

// A second reset within this many seconds is likely our doing, and would go on for ever.
static const double LEAST_CALM = 60;

// This must come before the new context, whose objects will have the same numbers.
static void release_gpu(Window *window, GError **problem) {
    ui_destroy(g_steal_pointer(&window->ui));
    player_end(&window->player, problem);
    thumbnails_destroy(g_steal_pointer(&window->thumbnails));
    screen_clear(&window->screen);
    gpu_destroy(g_steal_pointer(&window->gpu));
}

static bool begin_anew(Window *window, Start *start, GError **error) {
    if (!context_renew(&window->context, error)) return false;
    window->gpu = gpu_create(context_find_function, error);
    if (!window->gpu) return false;
    window->screen =
        (Screen){.gpu = window->gpu, .context = &window->context, .projector = &window->projector};
    window->thumbnails = thumbnails_create(window->gpu);
    if (!player_begin(&window->player, window_engine_params(window), start, error)) return false;
    UiView view = window_view(window);
    window->ui = ui_create(&view, window_settings(window)->panel);
    ui_dismiss_welcome(window->ui);
    return true;
}

bool window_recover(Window *window, GError **error) {
    if (window->last_reset > 0 && clock_seconds() < window->last_reset + LEAST_CALM)
        return gpu_check(window->gpu, error); // which says so
    window->last_reset = clock_seconds();
    Engine *engine = window->player.engine;
    g_auto(Start) start = {.opening = *engine_describe(engine, false)};
    g_autoptr(GArray) shapes = events_copy(start.opening.shapes),
                      conditions = events_copy(start.opening.conditions);
    start.opening.shapes = events_of_array(shapes);
    start.opening.conditions = events_of_array(conditions);
    start.opening.settings.values = *engine_settings(engine);
    start.opening.settings.has[SETTING_particles] = engine_status(engine).count_is_set;

    bool was_recording = window->player.recorder;
    g_autoptr(GError) problem = NULL;
    release_gpu(window, &problem);

    if (!begin_anew(window, &start, error)) {
        g_prefix_error(error, "the graphics driver was reset, and ");
        return false;
    }
    if (was_recording && !problem) window_say_saved(window, "the take", window->take_path);
    window_report(window, problem);
    g_autoptr(GError) news =
        g_error_new_literal(CURLFIELD_ERROR, ERROR_FAILED,
                            "the graphics driver was reset, so the scene has started again");
    window_report(window, news);
    return true;
}
