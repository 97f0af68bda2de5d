// Centres a picture in a larger frame, with bars of the background around it, and dims it.
#pragma once

#include "render/renderer.h"

// Start as `Letterbox letterbox = {.gpu = gpu};`
typedef struct {
    Gpu *gpu;

    // Private.
    Size picture, frame;
    float bars[4], light;
    PictureSink sink;
    GLenum format;
    Texture band;
} Letterbox;

void letterbox_destroy(Letterbox *letterbox);

// The sink for `shot` that gives `sink` a whole `frame`: that itself, if the shot fills it and
// `light` is 1.
PictureSink letterbox_around(Letterbox *letterbox, const Shot *shot, Size frame, float light,
                             PictureSink sink);
