#include "engine/step.h"

#include "engine/change.h"
#include "engine/draw.h"

#include <math.h>

static const double longest_step = 1. / 30;

// Driven air is formed in long steps, for a life of the particles within these bounds, in seconds.
static const float forming_step = 1.f / 20, least_forming = 4, most_forming = 12;

Size step_scene_size(const Engine *engine, Size frame) {
    // A window at a lower resolution has its sides rounded.
    if (fabsf(engine->stretch - 1) < 0.01f) return frame;
    return (Size){(int)fmaxf(roundf((float)frame.width * fminf(engine->stretch, 1)), 1),
                  (int)fmaxf(roundf((float)frame.height / fmaxf(engine->stretch, 1)), 1)};
}

static void note_problem(Engine *engine, GError *problem) {
    if (problem) g_queue_push_tail(&engine->problems, problem);
}

static void follow_size(Engine *engine) {
    Size size = step_scene_size(engine, engine->frame.size);
    if (size_equal(size, engine->host.size)) return;
    engine->host.size = size;
    engine->is_drawn = false;
    engine_tell(engine, &(Event){.kind = EVENT_SIZE, .size = size});
    GError *problem = NULL;
    change_settings(engine, &engine->base, &problem); // automatic choices depend on it
    note_problem(engine, problem);
}

static void follow_field(Engine *engine) {
    g_autofree char *text = content_take_field_edit(&engine->content);
    GError *problem = NULL;
    if (text) change_field(engine, text, &problem);
    note_problem(engine, problem);
}

// A replay finds the same arrival, so the change is not told.
static void make_way_for_content(Engine *engine) {
    draw_begin_fade(engine, 1);
    Settings base = engine->base;
    engine->told.scene = base.scene = SCENE_FOR_CONTENT;
    GError *problem = NULL;
    change_settings(engine, &base, &problem);
    engine->told.scene = engine->base.scene;
    note_problem(engine, problem);
}

static void follow_loads(Engine *engine) {
    if (!content_is_due(&engine->content)) return;
    Arrival arrival = content_collect(&engine->content);
    engine->has_changed = engine->has_news = true;
    if (arrival.lacks_scene) make_way_for_content(engine);
    if (!arrival.is_other) return;
    bool is_hasty = engine->host.time < engine->last_arrival + QUICKEST_CUTS;
    engine->last_arrival = engine->host.time;
    if (engine->has_frames &&
        (arrival.is_picture || is_hasty || engine->is_paused || engine->settings.reduce_motion))
        draw_soften_cut(engine);
}

// All of a step but the particles' own.
static void begin_step(Engine *engine, const Strokes *strokes, float seconds) {
    job_prepare(engine, strokes, seconds);
    if (!engine->type->is_painted) bursts_add_rings(&engine->bursts, &engine->job.step);
    if (engine->type->advance)
        engine->type->advance(engine->scene, &(SceneStep){strokes, &engine->job.camera,
                                                          &engine->job.step, engine->is_paused});
    SceneView view = engine_view(engine);
    engine->job.model = view.model;
    if (view.needs_start) particles_start(&engine->job);
    air_advance(&engine->air, &engine->settings, strokes, &engine->movement.field, &engine->job);
    particles_respawn(&engine->job);
}

// No formula gives a plume's past, so it is really stepped. The clock stands still meanwhile.
static void form_air(Engine *engine) {
    air_calm(&engine->air, engine->gpu);
    movement_push_stop(engine->gpu, &engine->movement);
    job_start_particles(engine);
    float seconds = fminf(fmaxf(engine->settings.life, least_forming), most_forming);
    for (long left = lroundf(seconds / forming_step); left > 0; left--) {
        begin_step(engine, &(Strokes){0}, forming_step);
        particles_step(&engine->job);
    }
}

// Advances all but the particles' last step, which drawing can take on its way.
static void advance(Engine *engine, double seconds) {
    int steps = (int)fmax(ceil(seconds / longest_step - 1e-6), 1);
    if (engine->needs_start) job_start_scene(engine);
    if (engine->needs_forming && air_is_driven(&engine->settings)) form_air(engine);
    engine->needs_start = engine->needs_forming = false;
    // A pause swallows strokes, but what comes before the first step waits for it.
    engine->has_stepped |= seconds > 0;
    Strokes strokes = engine->has_stepped ? pointers_take(&engine->pointers) : (Strokes){0};
    for (int i = 0; i < steps; i++) {
        if (i > 0) particles_step(&engine->job);
        float step = (float)(seconds / steps);
        engine->host.time += seconds / steps;
        orbit_advance(&engine->orbit, &engine->settings, step);
        bursts_advance(&engine->bursts, engine->settings.burst, step);
        Strokes part = strokes_part(&strokes, i, steps);
        if (engine->type->is_painted) bursts_add_stroke(&engine->bursts, engine->host.size, &part);
        if (seconds <= 0) part.count = 0;
        content_advance(&engine->content, i == 0 ? seconds : 0);
        begin_step(engine, &part, step);
        movement_push_advance(engine->gpu, &engine->movement, step);
    }
    engine->fade_left = fmax(engine->fade_left - seconds, 0);
}

// Slow enough that it cannot flash.
static void follow_blackout(Engine *engine, double seconds) {
    float step = (float)seconds / FADE_SECONDS, before = engine->darkness;
    engine->darkness = CLAMP(before + (engine->is_black ? step : -step), 0, 1);
    engine->has_news |= engine->darkness != before;
}

// A pause that finds nothing to do leaves nothing to tell.
static void tell_pause(Engine *engine, bool was_still, double seconds) {
    if (engine->has_news || engine->fade_left > 0 || !was_still)
        engine_tell(engine, &(Event){.kind = EVENT_PAUSE, .x = (float)seconds});
    engine->fade_left = fmax(engine->fade_left - (float)seconds, 0);
}

bool step_frame(Engine *engine, const FrameParams *params, bool is_pause, GError **error) {
    if (params->size.width > engine->gpu->largest_texture)
        return error_fail(error, "--size: %s draws frames up to %d pixels wide", engine->gpu->name,
                          engine->gpu->largest_texture);
    bool was_still = engine->is_paused || !engine->has_stepped;
    engine->is_paused = is_pause;
    engine->frame = *params;
    engine->frame.sink = (PictureSink){0};
    follow_size(engine);
    follow_field(engine);
    follow_loads(engine);
    follow_blackout(engine, params->seconds + params->paused_seconds);
    if (!change_advance(engine, params->seconds, error)) return false;
    advance(engine, params->seconds);
    // A replay passes through every pause that had a pointer in it.
    bool is_same = is_pause && was_still && engine->is_drawn && !engine->has_changed &&
                   engine->fade_left <= 0 && !params->sink.receive;
    if (is_pause) tell_pause(engine, was_still, params->paused_seconds);

    engine->is_drawn = is_same;
    if (!is_same && (!params->unseen || params->seen_in < TRAIL_MEMORY * engine->settings.trails))
        draw_frame(engine, params->seconds > 0, params->unseen ? (PictureSink){0} : params->sink);
    else if (params->seconds > 0)
        particles_step(&engine->job);
    engine->has_frames = true;
    engine->has_changed = engine->has_news = false;
    return gpu_check(engine->gpu, error);
}
