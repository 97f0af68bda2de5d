// The camera. On the "screen", the frame's short side runs from -1 to 1, with Y up.
#pragma once
#include "lib/shared.h"

#define NEAREST_DEPTH .02f

BLOCK(CameraParams, camera, {
    mat4 to_screen; // world to (screen x, screen y, 0, 1) times depth
    vec4 right;     // world units across one screen unit, at a depth of 1
    vec4 up;
    vec2 half_frame; // the top right corner of the screen
    float distance;  // depth of the world's origin
});
