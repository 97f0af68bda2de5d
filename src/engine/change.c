#include "engine/change.h"

#include "engine/count.h"
#include "engine/draw.h"
#include "sim/forces.h"
#include "sim/ramp.h"

#include <math.h>

void job_prepare(Engine *engine, const Strokes *strokes, float seconds) {
    SceneView view = engine_view(engine);
    ParticleJob *job = &engine->job;
    job->model = view.model;
    job->camera = orbit_camera(&engine->orbit, &engine->host, &view);
    job->step = forces_of_strokes(strokes, &engine->settings, &job->camera, seconds);
    air_describe(&engine->air, &engine->settings, job);
    job->seed = (uint32_t)engine->settings.seed;
}

void job_start_particles(Engine *engine) {
    job_prepare(engine, &(Strokes){0}, 0);
    // A passing wake has not been there for the particles' whole lives.
    if (!air_is_driven(&engine->settings)) engine->job.air = NULL;
    particles_start(&engine->job);
}

void job_start_scene(Engine *engine) {
    engine->needs_forming = true;
    job_start_particles(engine);
}

// The one way from base settings to those of a frame.
static Settings settings_of_frame(Engine *engine, const Settings *base) {
    Settings frame = *base;
    eases_apply(&engine->eases, &frame);
    engine->undriven = frame;
    drive_settings(&frame, &engine->flash_limit.passed);
    if (frame.shape_bars && engine->sound.heard.value[SIGNAL_LEVEL] > 0) frame.hold = 0;
    frame.particles = count_of_frame(engine, base);
    if (!frame.air_grid)
        frame.air_grid = air_choose_grid(engine->gpu, base, engine->host.is_live, engine->share);
    if (scene_type(base)->choose) scene_type(base)->choose(&engine->host, &frame);
    return frame;
}

void change_prepare(Engine *engine) {
    engine->settings = settings_of_frame(engine, &engine->base);
    content_follow(&engine->content, scene_need(&engine->settings));
}

static bool colours_differ(const Settings *a, const Settings *b) {
    return !settings_agree(a, b, SETTING_palette) || !settings_agree(a, b, SETTING_slow_colour) ||
           !settings_agree(a, b, SETTING_fast_colour);
}

bool change_advance(Engine *engine, double seconds, GError **error) {
    Sound *sound = &engine->sound;
    eases_advance(&engine->eases, seconds);
    sound_advance(sound, seconds, engine->host.time + seconds, engine->host.loop_seconds);
    flash_limit_advance(&engine->flash_limit, &engine->base, &sound->heard, seconds);
    if (sound->has_new_bar && engine->base.shape_bars && sound->bars % engine->base.shape_bars == 0)
        content_apply(&engine->content, &(Event){.kind = EVENT_NEXT});

    Settings old = engine->settings, next = settings_of_frame(engine, &engine->base);
    if (!settings_differ(&old, &next, IN_ALL)) return true;
    // A background that turns pale turns glow into ink.
    if (next.medium == MEDIUM_AUTO &&
        colour_is_pale(next.background) != colour_is_pale(old.background))
        draw_soften_cut(engine);
    // An ease may have changed what the program chooses, which a take must be told.
    if (settings_differ(&old, &next, SETTING_AUTOMATIC))
        return change_settings(engine, &engine->base, error);
    engine->settings = next;
    engine->has_changed = true;
    if (colours_differ(&old, &next)) ramp_update(engine->gpu, &engine->palette, &next);
    return !engine->type->configure || engine->type->configure(engine->scene, &old, error);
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

// The old particles become the `earlier` ones, unless they and the new do not fit side by side.
static bool replace_particles(Engine *engine, Particles *earlier, GError **error) {
    Gpu *gpu = engine->gpu;
    size_t count = (size_t)engine->settings.particles;
    gpu_choose_compute(gpu, computes(gpu, &engine->settings));
    if (!particles_fit(gpu, count, 0, NULL)) particles_destroy(&engine->particles, gpu);
    Particles created;
    if (!particles_create(&created, gpu, count, error)) return false;
    *earlier = engine->particles;
    engine->particles = created;
    return true;
}

bool change_restart(Engine *engine, GError **error) {
    const SceneType *type = scene_type(&engine->settings);
    void *scene = type->create ? type->create(&engine->host, error) : NULL;
    if (type->create && !scene) return false;
    if (engine->scene) engine->type->destroy(engine->scene);
    engine->type = type;
    engine->scene = scene;
    engine->scene_settings = engine->settings;
    job_start_scene(engine);
    return true;
}

static bool needs_new_scene(const Engine *engine, const Settings *settings) {
    return !engine->type || settings_differ(settings, &engine->scene_settings, SETTING_RESTARTS) ||
           computes(engine->gpu, settings) != computes(engine->gpu, &engine->scene_settings);
}

static bool rebuild(Engine *engine, const Settings *settings, GError **error) {
    Gpu *gpu = engine->gpu;
    Settings old = engine->settings;
    engine->settings = *settings;
    ramp_update(gpu, &engine->palette, settings);
    bool recounts = (size_t)settings->particles != engine->particles.count ||
                    computes(gpu, settings) != gpu->has_compute;
    Particles earlier = {0};
    if (recounts && !replace_particles(engine, &earlier, error)) return false;
    bool is_new = needs_new_scene(engine, settings);
    bool is_taken =
        is_new ? change_restart(engine, error)
               : !engine->type->configure || engine->type->configure(engine->scene, &old, error);
    if (recounts && is_taken && !is_new) {
        job_prepare(engine, &(Strokes){0}, 0);
        particles_resample(&engine->job, &earlier);
    }
    if (recounts) particles_destroy(&earlier, gpu);
    is_taken = is_taken && gpu_check(gpu, error);
    if (recounts && !is_taken) particles_destroy(&engine->particles, gpu); // they hold nothing
    return is_taken;
}

// Runs on `settings` and, if given, on `field`, which it takes over; or else goes back.
static bool try_change(Engine *engine, const Settings *settings, Field *field, GError **error) {
    Settings old = engine->settings;
    Field *present = &engine->content.field, old_field = *present;
    if (field) *present = *field;
    bool is_taken = rebuild(engine, settings, error);
    if (field) {
        if (!is_taken) *present = old_field;
        field_clear(is_taken ? &old_field : field);
    }
    if (!is_taken && engine->type) {
        gpu_check(engine->gpu, NULL);
        rebuild(engine, &old, NULL);
    }
    if (is_taken && field) content_keep_field(&engine->content);
    return is_taken;
}

bool change_field(Engine *engine, const char *text, GError **error) {
    Content *content = &engine->content;
    Field field;
    Settings same = engine->settings;
    engine->has_changed = true;
    return field_open(&field, content->field.path, text, &content->host, error) &&
           try_change(engine, &same, &field, error);
}

Settings change_as_recorded(const Engine *engine) {
    Settings recorded = engine->base;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].flags & SETTING_AUTOMATIC)
            settings_copy(&recorded, &engine->settings, id);
    return recorded;
}

// True if there was something to tell.
static bool tell_changes(Engine *engine) {
    SettingsPatch changes = {.values = change_as_recorded(engine)};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        changes.has[id] = !(setting_table[id].flags & SETTING_UNRECORDED) &&
                          !settings_agree(&changes.values, &engine->told, id);
    engine->told = changes.values;
    if (patch_is_empty(&changes)) return false;
    engine_tell(engine, &(Event){.kind = EVENT_SET, .patch = &changes});
    return true;
}

bool change_settings(Engine *engine, const Settings *base, GError **error) {
    Settings settings = settings_of_frame(engine, base);
    if (!can_take(engine, &settings, error)) return false;
    g_autoptr(GError) failure = NULL;
    Field field;
    const char *path = setting_matters(SETTING_field, settings.scene) ? settings.field : "";
    bool has_field = content_open_field(&engine->content, path, &field, &failure);
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    bool is_new = needs_new_scene(engine, &settings),
         recounts = settings.particles != engine->settings.particles;
    if (is_new && engine->type && settings.reduce_motion) draw_soften_cut(engine);
    if (!try_change(engine, &settings, has_field ? &field : NULL, error)) return false;
    engine->base = *base;
    content_follow(&engine->content, scene_need(&settings));
    bool is_told = tell_changes(engine);
    engine->has_changed |= is_told || recounts;
    engine->needs_start |=
        is_told && !is_new && !recounts && engine->type->reforms && draw_fade_is_new(engine);
    return true;
}
