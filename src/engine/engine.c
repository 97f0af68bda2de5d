#include "engine/engine.h"

#include "content/playlist.h"
#include "content/solid_file.h"
#include "engine/orbit.h"
#include "render/camera.h"
#include "sim/forces.h"
#include "sim/ramp.h"

#include <math.h>

static const double longest_step = 1. / 30;

// Above this count, auto takes splats when nobody has measured.
enum { MOST_SPRITES = 2000000 };

// After this many of its time constants, a trail is below one level of the picture.
static const double trail_memory = 7;

struct Engine {
    Gpu *gpu;
    Settings settings;
    SceneHost host;
    const SceneType *type;
    void *scene;
    Particles particles;
    SolidFile solid_file;
    Texture palette;
    Renderer *renderer;
    RendererKind last_renderer;
    Pointers pointers;
    Orbit orbit;
    ParticleJob job; // of the latest step
    GQueue problems;
    double fade_seconds, fade_left;
    bool has_stepped, needs_start;
    bool has_changed; // the settings, since the last picture
};

static SceneView view_of(const Engine *engine) {
    SceneView view = engine->type->view(engine->scene);
    playlist_describe(engine->host.playlist, &view);
    solid_file_describe(&engine->solid_file, &view);
    return view;
}

// Brings the job up to date with the scene, for a step of `seconds`.
static void prepare_job(Engine *engine, const Strokes *strokes, float seconds) {
    SceneView view = view_of(engine);
    ParticleJob *job = &engine->job;
    job->model = view.model;
    job->camera = orbit_camera(&engine->orbit, &engine->host, &view);
    job->step = forces_of_strokes(strokes, &engine->settings, &job->camera, seconds);
    job->seed = (uint32_t)engine->settings.seed;
}

static void start_particles(Engine *engine) {
    prepare_job(engine, &(Strokes){0}, 0);
    particles_start(&engine->job);
}

static bool replace_scene(Engine *engine, GError **error) {
    const SceneType *const types[] = {&flow_scene, &swarm_scene, &shapes_scene, &fluid_scene};
    const SceneType *type = types[engine->settings.scene];

    void *scene = type->create(&engine->host, error);
    if (!scene) return false;
    if (engine->scene) engine->type->destroy(engine->scene);
    engine->type = type;
    engine->scene = scene;
    return true;
}

static bool computes(const Gpu *gpu, const Settings *settings) {
    return settings->backend == BACKEND_AUTO ? gpu->can_compute
                                             : settings->backend == BACKEND_COMPUTE;
}

// What can be refused before anything is touched.
static bool can_take(const Engine *engine, const Settings *settings, GError **error) {
    const Gpu *gpu = engine->gpu;
    if (computes(gpu, settings) && !gpu->can_compute)
        return error_fail(error, "--backend compute: %s has no OpenGL 4.3; use --backend feedback",
                          gpu->name);
    if (settings->renderer == RENDERER_SPLAT && !computes(gpu, settings))
        return error_fail(
            error,
            "--renderer splat needs the compute back end (OpenGL 4.3); use --renderer sprites");
    size_t count = (size_t)settings->particles;
    return count == engine->particles.count ||
           particles_fit(gpu, count, engine->particles.count, error);
}

// The old particles stay until the new ones exist, unless the two do not fit side by side.
static bool replace_particles(Engine *engine, GError **error) {
    Gpu *gpu = engine->gpu;
    size_t count = (size_t)engine->settings.particles;
    gpu_choose_compute(gpu, computes(gpu, &engine->settings));
    if (!particles_fit(gpu, count, 0, NULL)) particles_destroy(&engine->particles, gpu);
    Particles created;
    if (!particles_create(&created, gpu, count, error)) return false;
    particles_destroy(&engine->particles, gpu);
    engine->particles = created;
    return true;
}

// The running scene was made for `scene_settings`.
static bool take_settings(Engine *engine, const Settings *settings, const Settings *scene_settings,
                          GError **error) {
    Gpu *gpu = engine->gpu;
    Settings old = engine->settings;
    engine->settings = *settings;
    engine->has_changed = true;
    ramp_update(gpu, &engine->palette, settings);

    bool recounts = (size_t)settings->particles != engine->particles.count ||
                    computes(gpu, settings) != gpu->has_compute;
    if (recounts && !replace_particles(engine, error)) return false;
    bool is_new = !engine->scene || settings->scene != scene_settings->scene ||
                  settings->seed != scene_settings->seed ||
                  computes(gpu, settings) != computes(gpu, scene_settings);
    if (is_new && !replace_scene(engine, error)) return false;
    if (!is_new && engine->type->configure && !engine->type->configure(engine->scene, &old, error))
        return false;
    if (is_new || recounts) start_particles(engine);
    // Under a fade, a new look arrives formed instead of growing out of the old one for a life.
    bool has_just_faded = engine->fade_left > 0 && engine->fade_left == engine->fade_seconds;
    engine->needs_start = has_just_faded && settings->scene == SCENE_FLOW && !is_new && !recounts;
    return true;
}

bool engine_configure(Engine *engine, const Settings *settings, GError **error) {
    Settings old = engine->settings, wanted = *settings;
    if (!can_take(engine, &wanted, error)) return false;
    if (take_settings(engine, &wanted, &old, error)) return gpu_check(engine->gpu, error);
    if (engine->scene) take_settings(engine, &old, &old, NULL);
    return false;
}

// A loop's first frame must be exactly what its last one leads to, so its past is really stepped.
static bool settle_loop(Engine *engine, const EngineParams *params, GError **error) {
    SceneView view = view_of(engine);
    int frames =
        (int)ceil((view.settling + trail_memory * engine->settings.trails) * params->loop_fps);
    if (!view.can_loop || frames == 0) return true;
    engine->host.time -= frames / params->loop_fps;
    if (!replace_scene(engine, error)) return false;
    start_particles(engine);
    FrameParams frame = {.seconds = 1 / params->loop_fps,
                         .size = params->size,
                         .least_shutter = params->loop_shutter,
                         .unseen = true};
    while (frames-- > 0) {
        frame.seen_in = frames * frame.seconds;
        if (!engine_frame(engine, &frame, error)) return false;
    }
    return true;
}

Engine *engine_create(const EngineParams *params, GError **error) {
    Engine *engine = g_new0(Engine, 1);
    engine->gpu = params->gpu;
    engine->host = (SceneHost){
        .gpu = params->gpu,
        .settings = &engine->settings,
        .particles = &engine->particles,
        .size = params->size,
        .time = params->start_time,
        .loop_seconds = params->loop_seconds,
        .is_live = params->is_live,
        .shapes = params->shapes,
        .shape_count = params->shape_count,
        .problems = &engine->problems,
    };
    engine->host.playlist = playlist_create(&engine->host);
    engine->job = (ParticleJob){
        .gpu = params->gpu, .particles = &engine->particles, .palette = &engine->palette};
    engine->renderer = renderer_create(params->gpu);
    orbit_advance(&engine->orbit, params->settings, 0);
    if (engine_configure(engine, params->settings, error) &&
        (params->loop_seconds <= 0 || settle_loop(engine, params, error)))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine) return;
    if (engine->scene) engine->type->destroy(engine->scene);
    playlist_destroy(engine->host.playlist);
    solid_file_destroy(&engine->solid_file, engine->gpu);
    renderer_destroy(engine->renderer);
    particles_destroy(&engine->particles, engine->gpu);
    texture_destroy(engine->gpu, &engine->palette);
    g_queue_clear_full(&engine->problems, (GDestroyNotify)g_error_free);
    g_free(engine);
}

static bool set(Engine *engine, SettingId id, const char *text, GError **error) {
    Settings settings = engine->settings;
    if (settings_parse(&settings, id, text, error))
        return engine_configure(engine, &settings, error);
    g_prefix_error(error, "%s: ", setting_table[id].name);
    return false;
}

static bool offer_to_scene(Engine *engine, const Event *event) {
    return engine->type->apply && engine->type->apply(engine->scene, event);
}

bool engine_apply(Engine *engine, const Event *event, GError **error) {
    switch (event->kind) {
    case EVENT_POINTER: pointers_move(&engine->pointers, event); return true;
    case EVENT_SET: return set(engine, event->setting, event->text, error);
    case EVENT_FADE:
        renderer_hold_picture(engine->renderer);
        engine->fade_left = engine->fade_seconds = event->x;
        return true;
    case EVENT_ORBIT:
    case EVENT_ZOOM: orbit_apply(&engine->settings, event); break;
    case EVENT_RESET:
        if (!offer_to_scene(engine, event)) start_particles(engine);
        break;
    default:
        if (!offer_to_scene(engine, event)) playlist_apply(engine->host.playlist, event);
    }
    engine->has_changed = true;
    return true;
}

// A scene that has no use for a dropped file makes way for it only once it has loaded.
static bool follow_loads(Engine *engine, GError **error) {
    solid_file_update(&engine->solid_file, &engine->host);
    bool uses_playlist = playlist_is_used(&engine->settings);
    if (!playlist_update(engine->host.playlist, uses_playlist) || uses_playlist) return true;
    if (!engine->settings.reduce_motion)
        engine_apply(engine, &(Event){.kind = EVENT_FADE, .x = 1}, NULL);
    return set(engine, SETTING_scene, "shapes", error);
}

// Advances all but the particles' last step, which drawing can take on its way.
static void advance(Engine *engine, double seconds, bool is_drawn) {
    int steps = (int)fmax(ceil(seconds / longest_step - 1e-6), 1);
    if (engine->needs_start) start_particles(engine);
    engine->needs_start = false;
    // A pause swallows strokes, but what comes before the first step waits for it.
    engine->has_stepped |= seconds > 0;
    Strokes strokes = engine->has_stepped ? pointers_take(&engine->pointers) : (Strokes){0};
    for (int i = 0; i < steps; i++) {
        if (i > 0) particles_step(&engine->job);
        float step = (float)(seconds / steps);
        engine->host.time += seconds / steps;
        orbit_advance(&engine->orbit, &engine->settings, step);
        Strokes part = strokes_part(&strokes, i, steps);
        if (seconds <= 0) part.count = 0;
        prepare_job(engine, &part, step);
        engine->type->advance(engine->scene,
                              &(SceneStep){&part, &engine->job.camera, &engine->job.step,
                                           is_drawn && i == steps - 1});
        SceneView view = view_of(engine);
        engine->job.model = view.model;
        if (view.needs_start) particles_start(&engine->job);
        particles_respawn(&engine->job);
    }
    engine->fade_left = seconds > 0 ? fmax(engine->fade_left - seconds, 0) : 0;
}

static RendererKind renderer_for(const Engine *engine, RendererKind measured) {
    if (!engine->gpu->has_compute) return RENDERER_SPRITES;
    if (engine->settings.renderer != RENDERER_AUTO) return engine->settings.renderer;
    if (measured != RENDERER_AUTO) return measured;
    return engine->particles.count > MOST_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES;
}

static void draw(Engine *engine, const FrameParams *params) {
    const Settings *settings = &engine->settings;
    engine->last_renderer = renderer_for(engine, params->renderer);
    double fade = engine->fade_left > 0 ? engine->fade_left / engine->fade_seconds : 0;
    // A paused picture keeps its trails until a setting changes what it shows.
    double kept =
        params->seconds > 0 ? exp(-params->seconds / settings->trails) : !engine->has_changed;
    Shot shot = {
        .job = &engine->job,
        .settings = settings,
        .style = view_of(engine).style,
        .size = params->size,
        .splats = engine->last_renderer == RENDERER_SPLAT,
        .steps = params->seconds > 0,
        .shutter = fmaxf(settings->motion_blur, params->least_shutter),
        .trail_kept = (float)kept,
        .fade = (float)(fade * fade * (3 - 2 * fade)),
        .transparent = params->transparent,
        .sink = params->unseen ? (PictureSink){0} : params->sink,
    };
    renderer_draw(engine->renderer, &shot);
    engine->has_changed = false;
}

bool engine_frame(Engine *engine, const FrameParams *params, GError **error) {
    if (params->size.width > engine->gpu->largest_texture)
        return error_fail(error, "--size: %s draws frames up to %d pixels wide", engine->gpu->name,
                          engine->gpu->largest_texture);
    engine->host.size = params->size;
    if (!follow_loads(engine, error)) return false;
    bool is_drawn = !params->unseen || params->seen_in < trail_memory * engine->settings.trails;
    advance(engine, params->seconds, is_drawn);
    if (is_drawn)
        draw(engine, params);
    else if (params->seconds > 0)
        particles_step(&engine->job);
    return gpu_check(engine->gpu, error);
}

GError *engine_take_problem(Engine *engine) {
    return g_queue_pop_head(&engine->problems);
}

const Settings *engine_settings(const Engine *engine) {
    return &engine->settings;
}

EngineStatus engine_status(const Engine *engine) {
    SceneView view = view_of(engine);
    return (EngineStatus){
        .renderer = engine->last_renderer,
        .shape_count = view.shape_count,
        .shown = view.shown,
        .loading = view.loading,
        .progress = view.progress,
        .is_changing = view.is_changing || engine->has_changed,
        .can_loop = view.can_loop,
    };
}

const ParticleJob *engine_job(const Engine *engine) {
    return &engine->job;
}

void engine_view_projection(const Engine *engine, float matrix[16]) {
    camera_view_projection(&engine->job.camera, matrix);
}

bool engine_read_particles(Engine *engine, ParticleSink sink, void *context, GError **error) {
    prepare_job(engine, &(Strokes){0}, 0);
    if (!engine->job.model.source.model)
        return error_fail(error, "this scene shows no particles; switch them on");
    particles_read(&engine->job, sink, context);
    return gpu_check(engine->gpu, error);
}
