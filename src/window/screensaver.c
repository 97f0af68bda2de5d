#include "window/screensaver.h"

#include "cli/start.h"
#include "platform/host.h"
#include "platform/system.h"
#include "settings/preset.h"
#include "window/pacing.h"
#include "window/quality.h"
#include "window/remembered.h"
#include "window/screen.h"

#include <math.h>

// To use little power, quality falls until drawing takes no more than this part of the time.
static const double FRAMES_A_SECOND = 30, BUSY_PART = 1. / 3;
static const double HIDDEN_WAIT = .5, LOOK_FADE = 2.5, PROVING_TIME = 10; // seconds

typedef struct {
    const Options *options;
    guint32 host;  // or 0
    GArray *looks; // of SettingsPatch
    guint look;
    Context context;
    Gpu *gpu;
    Screen screen;
    Player player;
    Quality quality;
    double shown, look_shown; // seconds
} Saver;

static double now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static bool find_host(Saver *saver, GError **error) {
    const char *id = saver->options->window_id;
    if (!id) id = g_getenv("XSCREENSAVER_WINDOW");
    if (!id) return true;
    char *end = NULL;
    guint64 number = g_ascii_strtoull(id, &end, 0);
    saver->host = (guint32)number;
    return (number > 0 && number <= G_MAXUINT32 && !*end) ||
           error_usage(error, "--window-id: '%s' is not the number of a window", id);
}

// A look that cannot be read is told and left out. Flags hold through all of them.
static void load_looks(Saver *saver) {
    const Options *options = saver->options;
    g_auto(GStrv) names = options->preset || options->replay ? NULL : preset_user_names();
    for (char **name = names; name && *name; name++) {
        g_autoptr(GError) error = NULL;
        SettingsPatch preset;
        if (!preset_load(*name, &preset, &error)) {
            g_printerr("curlfield: %s\n", error->message);
            continue;
        }
        SettingsPatch look = preset_look(&preset);
        for (SettingId id = 0; id < SETTING_COUNT; id++) look.has[id] &= !options->flags.has[id];
        g_array_append_val(saver->looks, look);
    }
    if (saver->looks->len) saver->look = g_random_int() % saver->looks->len;
}

static Settings first_settings(const Saver *saver) {
    Settings settings = settings_default();
    settings.reduce_motion = system_prefers_reduced_motion();
    settings.seed = g_random_int_range(1, 1000); // so that two displays differ
    SettingsPatch remembered = remembered_peek();
    remembered.has[SETTING_particles] = remembered.has[SETTING_auto_quality] = false;
    settings_patch(&settings, &remembered);
    if (settings.autopilot == AUTOMATIC && !settings.reduce_motion) settings.autopilot = ALWAYS;
    if (saver->looks->len) {
        settings_patch(&settings, &g_array_index(saver->looks, SettingsPatch, saver->look));
        settings.cycle_presets = false;
    }
    return settings;
}

static Size frame_size(const Saver *saver) {
    return quality_size(&saver->quality, context_pixels(&saver->context));
}

static bool open_saver(Saver *saver, GError **error) {
    const Options *options = saver->options;
    Settings base = first_settings(saver);
    g_auto(Start) start = {0};
    WindowParams params = {options->size, options->display, options->fullscreen && !saver->host};
    if (saver->host) host_prepare();
    if (!start_resolve(&start, options, &base, error) ||
        !context_open_window(&saver->context, &params, error) ||
        (saver->host && !host_enter(saver->context.window, saver->host, error)))
        return false;
    saver->gpu = gpu_create(context_find_function, error);
    if (!saver->gpu) return false;
    saver->screen = (Screen){.gpu = saver->gpu, .context = &saver->context, .has_vsync = true};
    SDL_EnableScreenSaver(); // the displays may go to sleep
    SDL_ShowWindow(saver->context.window);
    SDL_PumpEvents();

    // Without a GPU it starts from the lowest quality, and climbs if it can.
    bool is_slow = saver->gpu->tuning->is_the_cpu && start.opening.settings.values.auto_quality;
    saver->quality = is_slow ? quality_start(RENDERER_SPLAT, quality_level_for(INFINITY))
                             : quality_start(RENDERER_SPRITES, 0);
    start.loops = options->loop;
    EngineParams engine = {.gpu = saver->gpu,
                           .size = frame_size(saver),
                           .is_live = true,
                           .share = quality_share(&saver->quality)};
    return player_begin(&saver->player, engine, &start, error);
}

static void close_saver(Saver *saver) {
    player_end(&saver->player, NULL);
    screen_clear(&saver->screen);
    g_clear_pointer(&saver->gpu, gpu_destroy);
    context_close(&saver->context);
}

static void change_look(Saver *saver, double seconds) {
    saver->look_shown += seconds;
    if (saver->looks->len < 2 ||
        saver->look_shown < engine_settings(saver->player.engine)->cycle_time)
        return;
    saver->look_shown = 0;
    saver->look = (saver->look + 1) % saver->looks->len;
    event_send_look(player_sink(&saver->player),
                    &g_array_index(saver->looks, SettingsPatch, saver->look), (float)LOOK_FADE);
    quality_reconsider(&saver->quality);
}

static void judge(Saver *saver, double period, double elapsed) {
    const Settings *settings = engine_settings(saver->player.engine);
    QualityLimits limits = {
        .display_period = period,
        .may_choose_renderer = settings->renderer == RENDERER_AUTO && saver->gpu->has_compute,
        .may_lower = settings->auto_quality,
        .may_lower_count = !engine_status(saver->player.engine).count_is_set,
    };
    QualityChange change =
        quality_observe(&saver->quality, &limits, saver->screen.cost / BUSY_PART, elapsed);
    if (change == QUALITY_LOWERED || change == QUALITY_RAISED)
        event_send(player_sink(&saver->player),
                   &(Event){.kind = EVENT_SHARE, .x = (float)quality_share(&saver->quality)});
}

static void draw_nothing(void) {
}

static bool draw(Saver *saver, double seconds, GError **error) {
    FrameParams frame = {.seconds = seconds,
                         .size = frame_size(saver),
                         .renderer = saver->quality.renderer,
                         .sink = {screen_receive, &saver->screen}};
    Size pixels = context_pixels(&saver->context);
    screen_begin(&saver->screen, frame.size, (SDL_Rect){0, 0, pixels.width, pixels.height});
    bool is_drawn = player_frame(&saver->player, &frame, error);
    screen_show(&saver->screen, draw_nothing);
    for (GError *problem; (problem = player_take_problem(&saver->player)); g_error_free(problem))
        g_printerr("curlfield: %s\n", problem->message);
    return is_drawn;
}

static bool is_over(Saver *saver) {
    double duration = saver->options->duration;
    bool has_ended = duration >= 0 && saver->shown >= duration;
    for (SDL_Event event; SDL_PollEvent(&event);)
        has_ended |=
            event.type == SDL_QUIT ||
            (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) ||
            (!saver->host && event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    return (saver->host && !host_follow(saver->context.window, saver->host)) || has_ended;
}

static bool run_loop(Saver *saver, GError **error) {
    Pace pace = {.display_period = context_refresh_period(&saver->context),
                 .cap = saver->options->fps > 0 ? saver->options->fps : FRAMES_A_SECOND};
    for (double last = now(), due = last; !is_over(saver);) {
        double began = now(), elapsed = began - last, period = pace_period(&pace);
        last = began;
        due = fmax(due + period, began + period / 2);
        if (context_is_hidden(&saver->context)) {
            due = began + HIDDEN_WAIT;
        } else {
            double seconds = pace_step(&pace, elapsed);
            change_look(saver, seconds);
            if (!draw(saver, seconds, error)) return is_over(saver); // as when the host has gone
            judge(saver, period, fmin(elapsed, HIDDEN_WAIT));
            saver->shown += seconds;
        }
        g_usleep((gulong)(fmax(due - now(), 0) * G_USEC_PER_SEC));
    }
    return true;
}

bool run_screensaver(const Options *options, GError **error) {
    g_autoptr(GArray) looks = g_array_new(false, false, sizeof(SettingsPatch));
    Saver saver = {.options = options, .looks = looks};
    if (!find_host(&saver, error)) return false;
    load_looks(&saver);
    // Nobody is there to start it again after a reset of the GPU.
    for (;;) {
        g_autoptr(GError) failure = NULL;
        double shown_before = saver.shown;
        bool has_ended = open_saver(&saver, &failure) && run_loop(&saver, &failure);
        close_saver(&saver);
        if (has_ended) return true;
        if (saver.shown > shown_before + PROVING_TIME) continue;
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
}
