// Keeps the front that shaders/shapes/erosion.glsl sends across a shape.
#pragma once

#include "scene/scene.h"
#include "shapes/erosion.h"
#include "sim/birth_clock.h"

// Zero is a whole shape.
typedef struct {
    ErosionParams params;
    double receding; // seconds for which the front still counts as running backwards
} Erosion;

// One step, in which `births` has moved on already. True if the front has moved or turned.
bool erosion_advance(Erosion *erosion, const Settings *settings, const ShapePlacing *placing,
                     const BirthClock *births, double seconds);

static inline bool erosion_is_on(const Erosion *erosion) {
    return erosion->params.front + erosion->params.front_before > 0;
}
