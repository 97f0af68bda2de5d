#include "window/open.h"

#include "cli/start.h"
#include "platform/system.h"
#include "settings/preset.h"
#include "window/commands.h"
#include "window/controllers.h"
#include "window/frame.h"
#include "window/hearing.h"
#include "window/looks.h"
#include "window/messages.h"
#include "window/remembered.h"
#include "window/user.h"
#include "window/view.h"

// Sprites are not even tried for more: on a small GPU, one such frame can take seconds.
enum { MOST_TRIED_SPRITES = 10000000 };

static Quality first_quality(const Window *window, const Start *start) {
    const Settings *settings = &start->opening.settings.values;
    if (window->gpu->tuning->particle_cost == 0)
        return quality_start(
            settings->particles > MOST_TRIED_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES, 0);
    Size size = window_stage(window);
    double cost = (window->gpu->tuning->particle_cost * (double)settings->particles +
                   window->gpu->tuning->pixel_cost * size.width * size.height) /
                  MIN(g_get_num_processors(), 8);
    bool may_lower = settings->auto_quality && !start->opening.settings.has[SETTING_particles];
    return quality_start(RENDERER_SPLAT, may_lower ? quality_level_for(cost) : 0);
}

// Starts the scene over the remembered settings, and proves them with a frame that is not shown.
static bool begin(Window *window, GError **error) {
    Settings base = window->defaults;
    settings_patch(&base, &window->remembered);
    g_auto(Start) start = {0};
    if (!start_resolve(&start, window->options, &base, error)) return false;
    start.opening.settings.has[SETTING_particles] |= window->remembered.has[SETTING_particles];
    start.loops = window->options->loop;
    window->quality = first_quality(window, &start);
    Player *player = &window->player;
    FrameParams frame = {.size = window_frame_size(window), .renderer = window->quality.renderer};
    if (player_begin(player, window_engine_params(window), &start, error) &&
        engine_frame(player->engine, &frame, error))
        return true;
    player_end(player, NULL);
    return false;
}

// If the remembered settings are what fails, it begins without them and `warning` says so.
static bool begin_safely(Window *window, GError **warning, GError **error) {
    window->defaults = settings_default();
    window->defaults.reduce_motion = system_prefers_reduced_motion();
    remembered_load(&window->remembered, warning);
    bool has_any = !patch_is_empty(&window->remembered);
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

bool window_open(Window *window, GError **error) {
    const Options *options = window->options;
    WindowParams params = {options->size, options->display, options->fullscreen || options->kiosk};
    if (!context_open_window(&window->context, &params, error)) return false;
    window->gpu = gpu_create(context_find_function, error);
    if (!window->gpu) return false;
    window->screen =
        (Screen){.gpu = window->gpu, .context = &window->context, .projector = &window->projector};
    window->thumbnails = thumbnails_create(window->gpu);
    window->shapes = g_array_new(false, false, sizeof(Event));
    window->boards[BOARD_SHOW].kind = BOARD_SHOW;
    window->is_kiosk = options->kiosk;
    g_auto(GStrv) presets = preset_built_in_names();
    for (int side = 0; side < 2; side++)
        crossfader_load(&window->crossfader, side, presets[side], NULL);
    projector_choose(&window->projector, options->projector);
    projector_tend(&window->projector, &window->context);

    g_autoptr(GError) warning = NULL;
    Player *player = &window->player;
    if (!begin_safely(window, &warning, error)) return false;
    window->take_path = g_strdup(options->record ? options->record : options->replay);
    if (options->record &&
        !player_record(player, options->record, window_frame_size(window), error))
        return false;
    window->last_input = clock_seconds();

    SDL_ShowWindow(window->context.window);
    UiView view = window_view(window);
    window->ui = ui_create(&view, window_settings(window)->panel);
    window_report(window, warning);
    looks_watch(window, options->preset);
    if (!controllers_open(window, error)) return false;
    if (window->projector.is_wanted && !window->projector.window) window_announce_projector(window);
    if (options_camera_source(options)) window_start_camera(window);
    if (options->audio) hearing_choose(window, options->audio);
    if (window->quality.level) window_announce_quality(window, QUALITY_LOWERED);
    ui_update(window->ui, &view);
    bool is_drawn = window_draw(window, 0, 0, error);
    window->started = window->last_frame = window->next_frame = clock_seconds();
    return is_drawn;
}

bool window_close(Window *window, GError **error) {
    if (window->ui) user_remember(window, true);
    if (window->context.window) SDL_HideWindow(window->context.window);
    hands_stop(window->hands, (EventSink){0});
    controllers_close(&window->controllers);
    thumbnails_destroy(window->thumbnails);
    looks_watch(window, NULL);
    history_clear(&window->history);
    for (int i = 0; i < BOARD_KINDS; i++) storyboard_clear(&window->boards[i]);
    if (window->shapes) g_array_unref(window->shapes);
    hearing_close(&window->hearing);
    g_free(export_job_finish(&window->export_job, NULL));
    child_finish(window->dialog, NULL);
    load_cancel(window->palette_picture);
    ui_destroy(window->ui);
    g_free(window->take_path);
    bool is_written = player_end(&window->player, error);
    screen_clear(&window->screen);
    gpu_destroy(window->gpu);
    projector_choose(&window->projector, -1);
    context_close(&window->context);
    return is_written;
}
