#include "engine/change.h"
#include "engine/count.h"
#include "engine/draw.h"
#include "engine/step.h"
#include "input/look.h"
#include "render/camera.h"
#include "settings/mix.h"

#include <cglm/util.h>

// A live engine waits this long for its first shape, so that the first frame is usually formed.
enum { OPENING_WAIT_MICROSECONDS = 250000 };

static void tell(void *engine, const Event *event) {
    engine_tell(engine, event);
}

// Unless the engine is live, a first shape that does not load is an error.
static bool open_content(Engine *engine, GError **error) {
    Content *content = &engine->content;
    gint64 deadline = g_get_monotonic_time() + OPENING_WAIT_MICROSECONDS;
    bool is_due = false;
    while (!(is_due = content_is_due(content)) && engine->host.is_live && content_awaits(content) &&
           g_get_monotonic_time() < deadline)
        g_usleep(1000);
    const GError *problem = g_queue_peek_head(&engine->problems);
    if (problem && problem->code != ERROR_NOTICE && !engine->host.is_live) {
        g_propagate_error(error, g_queue_pop_head(&engine->problems));
        return false;
    }
    if (is_due) content_collect(content);
    return true;
}

static void warn_of_haste(Engine *engine) {
    int shapes = playlist_length(engine->content.playlist);
    if (engine->host.loop_seconds >= shapes * QUICKEST_CUTS || shapes < 2) return;
    g_queue_push_tail(
        &engine->problems,
        notice_new(
            "--loop: %d shapes come so fast that they are blended, so as not to flash; use a --duration of %.0f or more",
            shapes, ceil(shapes * QUICKEST_CUTS + .01)));
}

// A loop's first frame must be exactly what its last one leads to, so its past is really stepped.
static bool settle_loop(Engine *engine, const EngineParams *params, GError **error) {
    SceneView view = engine_view(engine);
    int frames =
        (int)ceil((view.settling + TRAIL_MEMORY * engine->settings.trails) * params->loop_fps);
    if (!view.can_loop || frames == 0) return true;
    engine->host.time -= frames / params->loop_fps;
    // The first scene asks for the shape of that time, and the second starts on it.
    if (!change_restart(engine, error) || !open_content(engine, error) ||
        !change_restart(engine, error))
        return false;
    FrameParams frame = {.seconds = 1 / params->loop_fps,
                         .size = params->size,
                         .least_shutter = params->loop_shutter,
                         .unseen = true};
    while (frames-- > 0) {
        frame.seen_in = frames * frame.seconds;
        if (!engine_frame(engine, &frame, error)) return false;
    }
    if (engine->last_arrival > -INFINITY) warn_of_haste(engine);
    return true;
}

static bool take_song(Engine *engine, const Event *event, GError **error) {
    const Song *old = engine->sound.song;
    if (!sound_play(&engine->sound, event, error)) return false;
    const Song *song = engine->sound.song;
    if (song && song != old && song_warning(song))
        g_queue_push_tail(&engine->problems, notice_new("%s", song_warning(song)));
    engine->has_changed = true;
    return true;
}

static void take_condition(Engine *engine, const Event *event) {
    GError *problem = NULL;
    if (event->kind == EVENT_AUDIO) {
        if (!take_song(engine, event, &problem)) g_queue_push_tail(&engine->problems, problem);
    } else if (event->kind == EVENT_BLACKOUT) {
        engine->is_black = event->x > 0;
        if (!engine->has_frames) engine->darkness = engine->is_black;
    } else if (event->kind == EVENT_SIZE)
        engine->stretch = event->x;
    else if (event->kind != EVENT_LOADING ||
             engine->host.loop_seconds <= 0) // a loop keeps its own time
        content_apply(&engine->content, event);
}

Engine *engine_create(const EngineParams *params, GError **error) {
    Gpu *gpu = params->gpu;
    Engine *engine = g_new(Engine, 1);
    *engine = (Engine){
        .gpu = gpu,
        .base = *params->settings,
        .share = params->share > 0 ? params->share : 1,
        .count_is_set = params->share <= 0,
        .most_automatic = count_most_automatic(params),
        .is_deep = params->is_deep,
        .content = {.host = {gpu, &engine->settings, &engine->base, &engine->host.size,
                             params->is_live, &engine->problems},
                    .listener = {tell, engine}},
        .host = {.gpu = gpu,
                 .settings = &engine->settings,
                 .undriven = &engine->undriven,
                 .particles = &engine->particles,
                 .size = params->size,
                 .time = params->start_time,
                 .loop_seconds = params->loop_seconds,
                 .is_live = params->is_live,
                 .is_transparent = params->transparent,
                 .field = &engine->content.field,
                 .movement = &engine->movement.field},
        .job = {.gpu = gpu, .particles = &engine->particles, .palette = &engine->palette},
        .frame.size = params->size,
        .stretch = 1,
        .is_black = params->is_black,
        .darkness = params->is_black,
        .last_arrival = -INFINITY,
        .renderer = renderer_create(gpu),
        .letterbox.gpu = gpu,
        .opening_shapes = g_array_new(false, false, sizeof(Event)),
        .opening_conditions = g_array_new(false, false, sizeof(Event)),
    };
    engine->host.playlist = engine->content.playlist =
        playlist_create(&engine->content.host, params->shapes);
    change_prepare(engine);
    for (int i = 0; i < params->conditions.count; i++)
        take_condition(engine, &params->conditions.each[i]);
    engine->host.size = step_scene_size(engine, params->size);
    change_prepare(engine);
    orbit_advance(&engine->orbit, params->settings, 0);
    if (params->is_live && air_takes_wakes(params->settings)) air_prepare(gpu);
    if (open_content(engine, error) && change_settings(engine, params->settings, error) &&
        (params->loop_seconds <= 0 || settle_loop(engine, params, error)))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine) return;
    if (engine->scene) engine->type->destroy(engine->scene);
    content_destroy(&engine->content);
    sound_clear(&engine->sound);
    renderer_destroy(engine->renderer);
    letterbox_destroy(&engine->letterbox);
    air_calm(&engine->air, engine->gpu);
    sensor_destroy(engine->gpu, &engine->sensor);
    movement_push_stop(engine->gpu, &engine->movement);
    particles_destroy(&engine->particles, engine->gpu);
    texture_destroy(engine->gpu, &engine->palette);
    g_queue_clear_full(&engine->problems, (GDestroyNotify)g_error_free);
    g_array_unref(engine->opening_shapes);
    g_array_unref(engine->opening_conditions);
    g_free(engine);
}

static bool check_patch(const Event *event, GError **error) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (event->patch->has[id] &&
            (!settings_check(&event->patch->values, id, error) ||
             (event->kind == EVENT_EASE && !setting_check_can_move(id, error))))
            return false;
    return true;
}

static bool take_settings(Engine *engine, const Event *event, GError **error) {
    Settings base = engine->base;
    double share = engine->share;
    bool count_is_set = engine->count_is_set;
    Eases eases = engine->eases;
    if (event->kind == EVENT_SET) {
        if (!check_patch(event, error)) return false;
        settings_patch(&base, event->patch);
        eases_interrupt(&engine->eases, &engine->base, &base);
        engine->count_is_set |= base.particles != engine->base.particles;
    }
    if (event->kind == EVENT_SHARE) engine->share = event->x;
    if (event->kind == EVENT_FREE_COUNT) engine->count_is_set = false;
    if (change_settings(engine, &base, error)) return true;
    engine->share = share;
    engine->count_is_set = count_is_set;
    engine->eases = eases;
    return false;
}

static bool take_ease(Engine *engine, const Event *event, GError **error) {
    if (!check_patch(event, error)) return false;
    eases_begin(&engine->eases, &engine->base, event);
    settings_patch(&engine->base, event->patch);
    settings_patch(&engine->told, event->patch);
    engine->needs_start = false; // a look that travels grows out of the old one
    return true;
}

// Whether the user's shapes are on show, and `look` has a scene that would drop them.
static bool drops_content(const Engine *engine, const SettingsPatch *look) {
    Settings after = engine->base;
    settings_patch(&after, look);
    return engine->base.scene == SCENE_FOR_CONTENT && playlist_shown(engine->content.playlist) &&
           scene_need(&after) == FORM_NONE;
}

static bool take_look(Engine *engine, const Event *event, GError **error) {
    if (!check_patch(event, error)) return false;
    SettingsPatch look =
        drops_content(engine, event->patch) ? look_around_content(event->patch) : *event->patch;
    LookPlan plan;
    look_plan(&plan, &engine->base, &look, event->x < 0 ? engine->base.transition : event->x,
              engine->is_paused && engine->has_stepped && engine->host.is_live);
    for (int i = 0; i < plan.count; i++)
        if (!engine_apply(engine, &plan.events[i], error)) return false;
    return true;
}

static bool replay_pause(Engine *engine, float seconds, GError **error) {
    FrameParams frame = engine->frame;
    frame.seconds = 0;
    frame.paused_seconds = seconds;
    return step_frame(engine, &frame, true, error);
}

static void take_action(Engine *engine, const Event *event) {
    bool is_cut =
        event->kind == EVENT_RESET || (event->kind == EVENT_CLEAR && engine->type->is_painted);
    if (is_cut && engine->settings.reduce_motion) draw_soften_cut(engine);
    engine->has_changed = true;
    if (event->kind == EVENT_RESET) air_calm(&engine->air, engine->gpu);
    if (engine->type->apply && engine->type->apply(engine->scene, event)) return;
    if (event->kind == EVENT_RESET) job_start_scene(engine);
    content_apply(&engine->content, event);
}

static void turn_camera(Engine *engine, const Event *event) {
    orbit_apply(&engine->base, event);
    orbit_apply(&engine->settings, event);
    orbit_apply(&engine->told, event);
    engine->has_changed = true;
}

bool engine_apply(Engine *engine, const Event *event, GError **error) {
    Event taken = *event;
    if (!isfinite(taken.x) || !isfinite(taken.y))
        return error_usage(error, "a position or amount is not a number");
    switch (taken.kind) {
    // These tell what comes of them by themselves.
    case EVENT_SET:
    case EVENT_SHARE:
    case EVENT_FREE_COUNT: return take_settings(engine, event, error);
    case EVENT_LOOK: return take_look(engine, event, error);
    case EVENT_PAUSE: return replay_pause(engine, taken.x, error);
    case EVENT_SIZE:
    case EVENT_LOADING:
    case EVENT_LOADED:
    case EVENT_FAILED:
    case EVENT_LAG:
    case EVENT_FIELD: take_condition(engine, event); return true;

    case EVENT_POINTER:
        taken.x = glm_clamp(taken.x, LEAST_POSITION, MOST_POSITION);
        taken.y = glm_clamp(taken.y, LEAST_POSITION, MOST_POSITION);
        pointers_move(&engine->pointers, &taken);
        break;
    case EVENT_EASE:
        if (!take_ease(engine, event, error)) return false;
        break;
    case EVENT_AUDIO:
        if (!take_song(engine, event, error)) return false;
        break;
    case EVENT_SIGNALS:
        if (memcmp(&engine->sound.given, &event->signals, sizeof event->signals) == 0) return true;
        engine->sound.given = event->signals;
        break;
    case EVENT_MOVEMENT:
        if (!*event->text && !engine->movement.field.id) return true;
        if (!movement_push_set(engine->gpu, &engine->movement, event->text, error)) return false;
        break;
    case EVENT_BLACKOUT: take_condition(engine, event); break;
    case EVENT_FADE: draw_begin_fade(engine, taken.x); break;
    case EVENT_ORBIT:
    case EVENT_ZOOM: turn_camera(engine, event); break;
    default:
        if (event_is_shape(event) && !*event->text)
            return error_usage(error, "there is nothing to show");
        take_action(engine, event);
    }
    engine_tell(engine, &taken);
    return true;
}

bool engine_watch(Engine *engine, const Glimpse *glimpse) {
    if (!glimpse) {
        sensor_destroy(engine->gpu, &engine->sensor);
        return false;
    }
    Movement movement = sensor_see(engine->gpu, &engine->sensor, glimpse);
    g_autofree char *word = movement_format(&movement);
    engine_apply(engine, &(Event){.kind = EVENT_MOVEMENT, .text = word}, NULL);
    return *word;
}

bool engine_frame(Engine *engine, const FrameParams *params, GError **error) {
    // An output's first frame is no pause: what it is told to change still has time to travel.
    bool is_pause = params->seconds <= 0 && (engine->host.is_live || engine->has_stepped);
    return step_frame(engine, params, is_pause, error);
}

void engine_listen(Engine *engine, EventSink listener) {
    engine->listener = listener;
    engine->has_news = false;
}

int engine_list(const Engine *engine, GArray *shapes) {
    return playlist_describe(engine->content.playlist, shapes);
}

const Opening *engine_describe(Engine *engine, bool is_exact) {
    GArray *shapes = g_array_set_size(engine->opening_shapes, 0);
    GArray *conditions = g_array_set_size(engine->opening_conditions, 0);
    // The list begins with the shape whose turn it is.
    guint turn = (guint)engine_list(engine, shapes);
    if (turn) {
        g_autofree Event *earlier = g_memdup2(shapes->data, turn * sizeof(Event));
        g_array_append_vals(g_array_remove_range(shapes, 0, turn), earlier, turn);
    }
    if (is_exact && engine->is_black)
        g_array_append_vals(conditions, &(Event){.kind = EVENT_BLACKOUT, .x = 1}, 1);
    if (is_exact)
        g_array_append_vals(conditions, &(Event){.kind = EVENT_SIZE, .size = engine->host.size}, 1);
    content_describe(&engine->content, is_exact, conditions);
    Song *song = engine->sound.song;
    if (song)
        g_array_append_vals(conditions,
                            &(Event){.kind = EVENT_AUDIO,
                                     .text = song_path(song),
                                     .song = song,
                                     .x = is_exact ? (float)engine->sound.time : 0},
                            1);
    Settings settings = is_exact ? change_as_recorded(engine) : engine->base;
    engine->opening = (Opening){patch_of_all(&settings, SETTING_UNRECORDED),
                                events_of_array(shapes), events_of_array(conditions)};
    return &engine->opening;
}

GError *engine_take_problem(Engine *engine) {
    return g_queue_pop_head(&engine->problems);
}

const Settings *engine_settings(const Engine *engine) {
    return &engine->base;
}

const Settings *engine_frame_settings(const Engine *engine) {
    return &engine->settings;
}

EngineStatus engine_status(const Engine *engine) {
    const Content *content = &engine->content;
    EngineStatus status = {
        .renderer = engine->last_renderer,
        .count_is_set = engine->count_is_set,
        .most_share = count_most_share(engine),
        .framing = engine->framing,
        .share = engine->share,
        .shape_count = playlist_length(content->playlist),
        .shown = playlist_shown(content->playlist),
        .is_changing = engine->has_changed || engine->fade_left > 0 || content_awaits(content) ||
                       engine->darkness != (float)engine->is_black,
        .is_black = engine->is_black,
        .can_loop = engine_view(engine).can_loop,
        .song = engine->sound.song,
        .song_time = engine->sound.time,
        .signals = engine->sound.heard,
        .bars = engine->sound.bars,
    };
    status.loading = content_loading(content, &status.progress);
    return status;
}

const ParticleJob *engine_job(const Engine *engine) {
    return &engine->job;
}

void engine_view_projection(const Engine *engine, float matrix[16]) {
    camera_view_projection(&engine->job.camera, matrix);
}

bool engine_read_particles(Engine *engine, ParticleSink sink, void *context, GError **error) {
    job_prepare(engine, &(Strokes){0}, 0);
    if (!engine->job.model.source.model)
        return error_fail(error, "this scene shows no particles; switch them on");
    particles_read(&engine->job, sink, context);
    return gpu_check(engine->gpu, error);
}
