// Turned squares of a camera's picture, which is what the networks look at.
#pragma once

#include "base/size.h"

#include <cglm/types.h>
#include <stdint.h>

// Planes of Y, Cb and Cr (BT.601, full range), each of `size` and from the top down.
typedef struct {
    Size size;
    uint8_t *planes;
} VideoPicture;

// In the picture's pixels.
typedef struct {
    vec2 centre;
    vec2 up; // of length 1, toward the crop's top
    float side;
} Crop;

// Upright, around the whole picture.
Crop crop_whole(Size size);

// Points `up` from one place toward another.
void crop_aim(Crop *crop, const vec2 from, const vec2 to);

// The place in the picture of `x`, `y`, which run from 0 to 1 across the crop from its top left.
void crop_locate(const Crop *crop, float x, float y, vec2 place);

// Writes `side` x `side` RGB pixels from 0 to 1. Outside the picture they are black.
void crop_sample(const Crop *crop, const VideoPicture *picture, int side, float *rgb);
