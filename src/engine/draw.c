#include "engine/draw.h"

#include <math.h>

static RendererKind renderer_for(const Engine *engine) {
    if (!engine->gpu->has_compute) return RENDERER_SPRITES;
    if (engine->settings.renderer != RENDERER_AUTO) return engine->settings.renderer;
    if (engine->frame.renderer != RENDERER_AUTO) return engine->frame.renderer;
    return engine->particles.count > MOST_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES;
}

static void draw(Engine *engine, bool steps, double trail_kept, PictureSink sink) {
    const Settings *settings = &engine->settings;
    if (engine->type->prepare_picture) engine->type->prepare_picture(engine->scene);
    SceneView view = engine_view(engine);
    engine->job.model = view.model;
    engine->last_renderer = renderer_for(engine);
    double fade = engine->fade_left > 0 ? engine->fade_left / engine->fade_seconds : 0;
    Shot shot = {
        .job = &engine->job,
        .settings = settings,
        .style = view.style,
        .size = engine->host.size,
        .splats = engine->last_renderer == RENDERER_SPLAT,
        .steps = steps,
        .shutter = fmaxf(settings->motion_blur, engine->frame.least_shutter),
        .trail_kept = (float)trail_kept,
        .fade = (float)(fade * fade * (3 - 2 * fade)),
        .transparent = engine->host.is_transparent,
    };
    shot.sink = letterbox_around(&engine->letterbox, &shot, engine->frame.size, sink);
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
