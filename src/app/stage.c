#include "app/stage.h"

#include "app/orbit.h"
#include "render/camera.h"
#include "scene/show.h"
#include "scene/solid_file.h"
#include "sim/forces.h"
#include "sim/ramp.h"

#include <math.h>

static const double longest_step = 1. / 30;

// Above this count, auto takes splats when nobody has measured.
enum { MOST_SPRITES = 2000000 };

// After this many of its time constants, a trail is below one level of the picture.
static const double trail_memory = 7;

struct Stage {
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

static SceneView view_of(const Stage *stage) {
    SceneView view = stage->type->view(stage->scene);
    show_describe(stage->host.show, &view);
    solid_file_describe(&stage->solid_file, &view);
    return view;
}

// Brings the job up to date with the scene, for a step of `seconds`.
static void prepare_job(Stage *stage, const Strokes *strokes, float seconds) {
    SceneView view = view_of(stage);
    ParticleJob *job = &stage->job;
    job->model = view.model;
    job->camera = orbit_camera(&stage->orbit, &stage->host, &view);
    job->step = forces_of_strokes(strokes, &stage->settings, &job->camera, seconds);
    job->seed = (uint32_t)stage->settings.seed;
}

static void start_particles(Stage *stage) {
    prepare_job(stage, &(Strokes){0}, 0);
    particles_start(&stage->job);
}

static bool replace_scene(Stage *stage, GError **error) {
    const SceneType *const types[] = {&flow_scene, &swarm_scene, &shapes_scene, &fluid_scene};
    const SceneType *type = types[stage->settings.scene];

    void *scene = type->create(&stage->host, error);
    if (!scene) return false;
    if (stage->scene) stage->type->destroy(stage->scene);
    stage->type = type;
    stage->scene = scene;
    return true;
}

static bool computes(const Gpu *gpu, const Settings *settings) {
    return settings->backend == BACKEND_AUTO ? gpu->can_compute
                                             : settings->backend == BACKEND_COMPUTE;
}

// What can be refused before anything is touched.
static bool can_take(const Stage *stage, const Settings *settings, GError **error) {
    const Gpu *gpu = stage->gpu;
    if (computes(gpu, settings) && !gpu->can_compute)
        return error_fail(error, "--backend compute: %s has no OpenGL 4.3; use --backend feedback",
                          gpu->name);
    if (settings->renderer == RENDERER_SPLAT && !computes(gpu, settings))
        return error_fail(
            error,
            "--renderer splat needs the compute back end (OpenGL 4.3); use --renderer sprites");
    size_t count = (size_t)settings->particles;
    return count == stage->particles.count ||
           particles_fit(gpu, count, stage->particles.count, error);
}

// The old particles stay until the new ones exist, unless the two do not fit side by side.
static bool replace_particles(Stage *stage, GError **error) {
    Gpu *gpu = stage->gpu;
    size_t count = (size_t)stage->settings.particles;
    gpu_choose_compute(gpu, computes(gpu, &stage->settings));
    if (!particles_fit(gpu, count, 0, NULL)) particles_destroy(&stage->particles, gpu);
    Particles created;
    if (!particles_create(&created, gpu, count, error)) return false;
    particles_destroy(&stage->particles, gpu);
    stage->particles = created;
    return true;
}

// The running scene was made for `scene_settings`.
static bool take_settings(Stage *stage, const Settings *settings, const Settings *scene_settings,
                          GError **error) {
    Gpu *gpu = stage->gpu;
    Settings old = stage->settings;
    stage->settings = *settings;
    stage->has_changed = true;
    ramp_update(gpu, &stage->palette, settings);

    bool recounts = (size_t)settings->particles != stage->particles.count ||
                    computes(gpu, settings) != gpu->has_compute;
    if (recounts && !replace_particles(stage, error)) return false;
    bool is_new = !stage->scene || settings->scene != scene_settings->scene ||
                  settings->seed != scene_settings->seed ||
                  computes(gpu, settings) != computes(gpu, scene_settings);
    if (is_new && !replace_scene(stage, error)) return false;
    if (!is_new && stage->type->configure && !stage->type->configure(stage->scene, &old, error))
        return false;
    if (is_new || recounts) start_particles(stage);
    // Under a fade, a new look arrives formed instead of growing out of the old one for a life.
    bool has_just_faded = stage->fade_left > 0 && stage->fade_left == stage->fade_seconds;
    stage->needs_start = has_just_faded && settings->scene == SCENE_FLOW && !is_new && !recounts;
    return true;
}

bool stage_configure(Stage *stage, const Settings *settings, GError **error) {
    Settings old = stage->settings, wanted = *settings;
    if (!can_take(stage, &wanted, error)) return false;
    if (take_settings(stage, &wanted, &old, error)) return gpu_check(stage->gpu, error);
    if (stage->scene) take_settings(stage, &old, &old, NULL);
    return false;
}

// A loop's first frame must be exactly what its last one leads to, so its past is really stepped.
static bool settle_loop(Stage *stage, const StageParams *params, GError **error) {
    SceneView view = view_of(stage);
    int frames =
        (int)ceil((view.settling + trail_memory * stage->settings.trails) * params->loop_fps);
    if (!view.can_loop || frames == 0) return true;
    stage->host.time -= frames / params->loop_fps;
    if (!replace_scene(stage, error)) return false;
    start_particles(stage);
    FrameParams frame = {.seconds = 1 / params->loop_fps,
                         .size = params->size,
                         .least_shutter = params->loop_shutter,
                         .unseen = true};
    while (frames-- > 0) {
        frame.seen_in = frames * frame.seconds;
        if (!stage_frame(stage, &frame, error)) return false;
    }
    return true;
}

Stage *stage_create(const StageParams *params, GError **error) {
    Stage *stage = g_new0(Stage, 1);
    stage->gpu = params->gpu;
    stage->host = (SceneHost){
        .gpu = params->gpu,
        .settings = &stage->settings,
        .particles = &stage->particles,
        .size = params->size,
        .time = params->start_time,
        .loop_seconds = params->loop_seconds,
        .is_live = params->is_live,
        .shapes = params->shapes,
        .shape_count = params->shape_count,
        .problems = &stage->problems,
    };
    stage->host.show = show_create(&stage->host);
    stage->job = (ParticleJob){
        .gpu = params->gpu, .particles = &stage->particles, .palette = &stage->palette};
    stage->renderer = renderer_create(params->gpu);
    orbit_advance(&stage->orbit, params->settings, 0);
    if (stage_configure(stage, params->settings, error) &&
        (params->loop_seconds <= 0 || settle_loop(stage, params, error)))
        return stage;
    stage_destroy(stage);
    return NULL;
}

void stage_destroy(Stage *stage) {
    if (!stage) return;
    if (stage->scene) stage->type->destroy(stage->scene);
    show_destroy(stage->host.show);
    solid_file_destroy(&stage->solid_file, stage->gpu);
    renderer_destroy(stage->renderer);
    particles_destroy(&stage->particles, stage->gpu);
    texture_destroy(stage->gpu, &stage->palette);
    g_queue_clear_full(&stage->problems, (GDestroyNotify)g_error_free);
    g_free(stage);
}

static bool set(Stage *stage, SettingId id, const char *text, GError **error) {
    Settings settings = stage->settings;
    if (settings_parse(&settings, id, text, error)) return stage_configure(stage, &settings, error);
    g_prefix_error(error, "%s: ", setting_table[id].name);
    return false;
}

static bool offer_to_scene(Stage *stage, const Event *event) {
    return stage->type->apply && stage->type->apply(stage->scene, event);
}

bool stage_apply(Stage *stage, const Event *event, GError **error) {
    switch (event->kind) {
    case EVENT_POINTER: pointers_move(&stage->pointers, event); return true;
    case EVENT_SET: return set(stage, event->setting, event->text, error);
    case EVENT_FADE:
        renderer_hold_picture(stage->renderer);
        stage->fade_left = stage->fade_seconds = event->x;
        return true;
    case EVENT_ORBIT:
    case EVENT_ZOOM: orbit_apply(&stage->settings, event); break;
    case EVENT_RESET:
        if (!offer_to_scene(stage, event)) start_particles(stage);
        break;
    default:
        if (!offer_to_scene(stage, event)) show_apply(stage->host.show, event);
    }
    stage->has_changed = true;
    return true;
}

// A scene that has no use for a dropped file makes way for it only once it has loaded.
static bool follow_loads(Stage *stage, GError **error) {
    solid_file_update(&stage->solid_file, &stage->host);
    bool uses_show = show_is_used(&stage->settings);
    if (!show_update(stage->host.show, uses_show) || uses_show) return true;
    if (!stage->settings.reduce_motion)
        stage_apply(stage, &(Event){.kind = EVENT_FADE, .x = 1}, NULL);
    return set(stage, SETTING_scene, "shapes", error);
}

// Advances all but the particles' last step, which drawing can take on its way.
static void advance(Stage *stage, double seconds, bool is_drawn) {
    int steps = (int)fmax(ceil(seconds / longest_step - 1e-6), 1);
    if (stage->needs_start) start_particles(stage);
    stage->needs_start = false;
    // A pause swallows strokes, but what comes before the first step waits for it.
    stage->has_stepped |= seconds > 0;
    Strokes strokes = stage->has_stepped ? pointers_take(&stage->pointers) : (Strokes){0};
    for (int i = 0; i < steps; i++) {
        if (i > 0) particles_step(&stage->job);
        float step = (float)(seconds / steps);
        stage->host.time += seconds / steps;
        orbit_advance(&stage->orbit, &stage->settings, step);
        Strokes part = strokes_part(&strokes, i, steps);
        if (seconds <= 0) part.count = 0;
        prepare_job(stage, &part, step);
        stage->type->advance(stage->scene, &(SceneStep){&part, &stage->job.camera, &stage->job.step,
                                                        is_drawn && i == steps - 1});
        SceneView view = view_of(stage);
        stage->job.model = view.model;
        if (view.needs_start) particles_start(&stage->job);
        particles_bear(&stage->job);
    }
    stage->fade_left = seconds > 0 ? fmax(stage->fade_left - seconds, 0) : 0;
}

static RendererKind renderer_for(const Stage *stage, RendererKind measured) {
    if (!stage->gpu->has_compute) return RENDERER_SPRITES;
    if (stage->settings.renderer != RENDERER_AUTO) return stage->settings.renderer;
    if (measured != RENDERER_AUTO) return measured;
    return stage->particles.count > MOST_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES;
}

static void draw(Stage *stage, const FrameParams *params) {
    const Settings *settings = &stage->settings;
    stage->last_renderer = renderer_for(stage, params->renderer);
    double fade = stage->fade_left > 0 ? stage->fade_left / stage->fade_seconds : 0;
    // A paused picture keeps its trails until a setting changes what it shows.
    double kept =
        params->seconds > 0 ? exp(-params->seconds / settings->trails) : !stage->has_changed;
    Shot shot = {
        .job = &stage->job,
        .settings = settings,
        .subject = view_of(stage).subject,
        .size = params->size,
        .splats = stage->last_renderer == RENDERER_SPLAT,
        .steps = params->seconds > 0,
        .shutter = fmaxf(settings->motion_blur, params->least_shutter),
        .trail_kept = (float)kept,
        .fade = (float)(fade * fade * (3 - 2 * fade)),
        .transparent = params->transparent,
        .sink = params->unseen ? (PictureSink){0} : params->sink,
    };
    renderer_draw(stage->renderer, &shot);
    stage->has_changed = false;
}

bool stage_frame(Stage *stage, const FrameParams *params, GError **error) {
    if (params->size.width > stage->gpu->largest_texture)
        return error_fail(error, "--size: %s draws frames up to %d pixels wide", stage->gpu->name,
                          stage->gpu->largest_texture);
    stage->host.size = params->size;
    if (!follow_loads(stage, error)) return false;
    bool is_drawn = !params->unseen || params->seen_in < trail_memory * stage->settings.trails;
    advance(stage, params->seconds, is_drawn);
    if (is_drawn)
        draw(stage, params);
    else if (params->seconds > 0)
        particles_step(&stage->job);
    return gpu_check(stage->gpu, error);
}

GError *stage_take_problem(Stage *stage) {
    return g_queue_pop_head(&stage->problems);
}

const Settings *stage_settings(const Stage *stage) {
    return &stage->settings;
}

StageStatus stage_status(const Stage *stage) {
    SceneView view = view_of(stage);
    return (StageStatus){
        .renderer = stage->last_renderer,
        .shape_count = view.shape_count,
        .shown = view.shown,
        .loading = view.loading,
        .progress = view.progress,
        .is_changing = view.is_changing || stage->has_changed,
        .can_loop = view.can_loop,
    };
}

const ParticleJob *stage_job(const Stage *stage) {
    return &stage->job;
}

void stage_view_projection(const Stage *stage, float matrix[16]) {
    camera_view_projection(&stage->job.camera, matrix);
}

bool stage_read_particles(Stage *stage, ParticleSink sink, void *context, GError **error) {
    prepare_job(stage, &(Strokes){0}, 0);
    if (!stage->job.model.source.model)
        return error_fail(error, "this scene shows no particles; switch them on");
    particles_read(&stage->job, sink, context);
    return gpu_check(stage->gpu, error);
}
