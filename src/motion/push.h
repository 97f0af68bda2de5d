// The latest movement, for as long as it pushes the scene.
#pragma once

#include "gpu/memory.h"
#include "input/movement.h"

// Zero is stillness.
typedef struct {
    Texture field; // as shaders/motion/movement.glsl reads it; empty while nothing moves
    double age;    // seconds
} MovementPush;

// Takes a word of movement_format.
bool movement_push_set(Gpu *gpu, MovementPush *push, const char *word, GError **error);

// After a step. A movement that none follows, as when a take or a camera stops, soon ends.
void movement_push_advance(Gpu *gpu, MovementPush *push, double seconds);

void movement_push_stop(Gpu *gpu, MovementPush *push);
