// Opening and closing the window, and what it remembers in between.
#include "platform/system.h"
#include "window/remembered.h"
#include "window/window.h"

// Seconds.
static const double PROVING_TIME = 3, SAVING_DELAY = 1, LONGEST_HEALTHY_FRAME = 1;

// Sprites are not even tried for more: on a small GPU, one such frame can take seconds.
enum { MOST_TRIED_SPRITES = 10000000 };

static Quality first_quality(const Window *window, const Start *start) {
    const Settings *settings = &start->settings;
    if (window->gpu->tuning->particle_cost == 0)
        return quality_start(
            settings->particles > MOST_TRIED_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES, 0);
    Size size = context_pixels(&window->context);
    double cost = (window->gpu->tuning->particle_cost * (double)settings->particles +
                   window->gpu->tuning->pixel_cost * size.width * size.height) /
                  MIN(g_get_num_processors(), 8);
    bool may_lower = settings->auto_quality && !start->is_given[SETTING_particles];
    return quality_start(RENDERER_SPLAT, may_lower ? quality_level_for(cost) : 0);
}

// Starts the scene over the remembered settings, and proves them with a frame that is not shown.
static bool begin(Window *window, GError **error) {
    Settings base = window->defaults;
    settings_patch(&base, &window->remembered);
    g_auto(Start) start = {0};
    if (!start_resolve(&start, window->options, &base, error)) return false;
    start.is_given[SETTING_particles] |= window->remembered.has[SETTING_particles];
    window->quality = first_quality(window, &start);
    window->session = (Session){.gpu = window->gpu, .share = quality_share(&window->quality)};
    Size size = window_frame_size(window);
    if (session_begin(&window->session, &start, size, error) &&
        session_frame(&window->session,
                      &(FrameParams){.size = size, .renderer = window->quality.renderer}, error))
        return true;
    session_end(&window->session, NULL);
    return false;
}

// If the remembered settings are what fails, it begins without them and `warning` says so.
static bool begin_safely(Window *window, GError **warning, GError **error) {
    window->defaults = settings_default();
    window->defaults.reduce_motion = system_prefers_reduced_motion();
    remembered_load(&window->remembered, warning);
    bool has_any = memchr(window->remembered.has, true, sizeof window->remembered.has);
    if (begin(window, has_any ? warning : error)) return true;
    if (!has_any) return false;
    window->remembered = (SettingsPatch){0};
    if (!begin(window, error)) {
        remembered_confirm(); // they are not to blame
        return false;
    }
    remembered_reject(warning);
    return true;
}

// Mistakes in a preset or take are told before any window opens.
static bool check_start(const Options *options, GError **error) {
    g_auto(Start) start = {0};
    return start_resolve(&start, options, NULL, error);
}

bool window_open(Window *window, GError **error) {
    const Options *options = window->options;
    WindowParams params = {options->size, options->display, options->fullscreen};
    if (!check_start(options, error) || !context_open_window(&window->context, &params, error))
        return false;
    window->gpu = gpu_create(context_find_function, error);
    if (!window->gpu) return false;
    window->screen = (Screen){.gpu = window->gpu, .context = &window->context};

    g_autoptr(GError) warning = NULL;
    Session *session = &window->session;
    if (!begin_safely(window, &warning, error)) return false;
    session->take_path = g_strdup(options->replay);
    if (options->record &&
        !session_record(session, options->record, window_frame_size(window), error))
        return false;
    window->last_input = clock_seconds();

    SDL_ShowWindow(window->context.window);
    UiView view = window_view(window);
    window->ui = ui_create(&view, session->settings.panel);
    window_report(window, warning);
    if (options->hands) window_start_hands(window, options->hands);
    if (window->quality.level) window_announce_quality(window, QUALITY_LOWERED);
    ui_update(window->ui, &view);
    window->swap_interval = -2; // none yet
    bool is_drawn = session_advance(session, 0, window_scene_sink(window), error) &&
                    window_draw(window, 0, error);
    window->started = window->last_frame = window->next_frame = clock_seconds();
    return is_drawn;
}

// What the window was started with by a flag is for this run only, unless it is then changed.
static void collect_remembered(Window *window) {
    const Session *session = &window->session;
    const SettingsPatch *flags = &window->options->flags;
    SettingsPatch *remembered = &window->remembered;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (flags->has[id] && settings_agree(&flags->values, &session->settings, id)) continue;
        if (id == SETTING_scene && window->options->shape_count) continue; // the files chose it
        settings_copy(&remembered->values, &session->settings, id);
        remembered->has[id] = id == SETTING_particles
                                  ? session->count_is_set
                                  : !(setting_table[id].flags & SETTING_FORGOTTEN) &&
                                        !settings_agree(&window->defaults, &session->settings, id);
    }
}

void window_remember(Window *window, bool is_closing) {
    double now = clock_seconds();
    bool is_healthy =
        window->frames && !window->failed_frames && window->screen.cost < LONGEST_HEALTHY_FRAME;
    if (!is_healthy) return;
    if (!window->is_confirmed && (is_closing || now > window->started + PROVING_TIME)) {
        remembered_confirm();
        window->is_confirmed = true;
    }
    if (!window->has_unsaved_change || (!is_closing && now < window->last_change + SAVING_DELAY))
        return;
    window->has_unsaved_change = false;
    collect_remembered(window);
    g_autoptr(GError) error = NULL;
    if (!remembered_save(&window->remembered, &error) && !window->has_failed_to_save)
        window_report(window, error);
    window->has_failed_to_save = error;
}

bool window_close(Window *window, GError **error) {
    if (window->ui) window_remember(window, true);
    if (window->context.window) SDL_HideWindow(window->context.window);
    hands_stop(window->hands, (EventSink){0});
    g_free(export_job_finish(&window->export_job, NULL));
    child_finish(window->dialog, NULL);
    load_cancel(window->palette_picture);
    ui_destroy(window->ui);
    bool is_written = session_end(&window->session, error);
    screen_clear(&window->screen);
    gpu_destroy(window->gpu);
    context_close(&window->context);
    return is_written;
}
