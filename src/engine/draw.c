#include "engine/draw.h"

#include <math.h>

static RendererKind renderer_for(const Engine *engine) {
    if (!engine->gpu->has_compute) return RENDERER_SPRITES;
    if (engine->settings.renderer != RENDERER_AUTO) return engine->settings.renderer;
    if (engine->frame.renderer != RENDERER_AUTO) return engine->frame.renderer;
    return engine->particles.count > MOST_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES;
}

// Centres the subject in what is not covered, and shrinks one that would not fit there.
static Framing framing_for(const Engine *engine, const SceneView *view) {
    float covered = engine->frame.covered;
    if (covered == 0 || view->is_flat || !size_equal(engine->host.size, engine->frame.size))
        return (Framing){0};
    float taken = view->style.width / (2 * engine->job.camera.half_frame[0]);
    float shrink = taken > 0 ? 1 - 0.92f * (1 - covered) / taken : 0;
    return (Framing){covered / 2, CLAMP(shrink, 0, covered)};
}

static void draw(Engine *engine, bool steps, double trail_kept, PictureSink sink) {
    const Settings *settings = &engine->settings;
    if (engine->type->prepare_picture) engine->type->prepare_picture(engine->scene);
    SceneView view = engine_view(engine);
    engine->job.model = view.model;
    engine->last_renderer = renderer_for(engine);
    engine->framing = framing_for(engine, &view);
    double fade = engine->fade_left > 0 ? engine->fade_left / engine->fade_seconds : 0;
    Shot shot = {
        .job = &engine->job,
        .settings = settings,
        .style = view.style,
        .size = engine->host.size,
        .framing = engine->framing,
        .is_deep = engine->is_deep,
        .splats = engine->last_renderer == RENDERER_SPLAT,
        .steps = steps,
        .shutter = fmaxf(settings->motion_blur, engine->frame.least_shutter),
        .trail_kept = (float)trail_kept,
        .fade = (float)(fade * fade * (3 - 2 * fade)),
        .transparent = engine->host.is_transparent,
    };
    shot.sink =
        letterbox_around(&engine->letterbox, &shot, engine->frame.size, 1 - engine->darkness, sink);
    renderer_draw(engine->renderer, &shot);
    engine->is_drawn = true;
}

void draw_frame(Engine *engine, bool steps, PictureSink sink) {
    // A paused picture keeps its trails until something changes what it shows.
    double kept =
        steps ? exp(-engine->frame.seconds / engine->settings.trails) : !engine->has_changed;
    draw(engine, steps, kept, sink);
}

void draw_begin_fade(Engine *engine, double seconds) {
    if (engine->has_frames && !engine->is_drawn) draw(engine, false, 1, (PictureSink){0});
    renderer_hold_picture(engine->renderer);
    engine->fade_left = engine->fade_seconds = seconds;
}
