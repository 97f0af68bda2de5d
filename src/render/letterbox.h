// Centres a picture in a larger frame, with bars of the background around it.
#pragma once

#include "render/renderer.h"

// Start as `Letterbox letterbox = {.gpu = gpu};`
typedef struct {
    Gpu *gpu;

    // Private.
    Size picture, frame;
    float bars[4];
    PictureSink sink;
    GLenum format;
    Texture band;
} Letterbox;

void letterbox_destroy(Letterbox *letterbox);

// The sink for `shot` that gives `sink` a whole `frame`: that itself, if the shot fills it.
PictureSink letterbox_around(Letterbox *letterbox, const Shot *shot, Size frame, PictureSink sink);
