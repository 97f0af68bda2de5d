// Turns particles into a picture: shadow volumes, marks on the film, trails, bloom, developing.
#pragma once

#include "render/camera.h"
#include "render/draw_style.h"
#include "settings/settings.h"
#include "sim/particles.h"

typedef struct Renderer Renderer;

// Receives a frame as one band or, when it is very large, as several from the top down. `band` is
// of shot_format and holds sRGB, as wide as the frame, bottom row first, and valid during the call.
// `top` is the frame's row, counted from its top, at which the band begins.
typedef struct {
    void (*receive)(void *context, const Texture *band, int top);
    void *context;
} PictureSink;

typedef struct {
    const ParticleJob *job;
    const Settings *settings;
    DrawStyle style;
    Size size;
    Framing framing;
    bool splats;
    bool steps;       // the particles still have to take the job's step
    float shutter;    // seconds
    float trail_kept; // share of earlier frames' light, if trails are on
    float fade;       // share of the picture that renderer_hold_picture held
    bool transparent;
    bool is_deep;     // 16 bits a channel
    PictureSink sink; // optional
} Shot;

static inline GLenum shot_format(const Shot *shot) {
    return shot->is_deep ? GL_RGBA16 : GL_RGBA8;
}

Renderer *renderer_create(Gpu *gpu);
void renderer_destroy(Renderer *renderer);

void renderer_draw(Renderer *renderer, const Shot *shot);

// Keeps the last picture, to fade from.
void renderer_hold_picture(Renderer *renderer);
