// Smooth surfaces, added to a mesh.
#pragma once

#include "shape/helper/models/mesh.h"

#include <cglm/struct.h>

typedef struct {
    vec3s position;
    vec3s colour; // sRGB, 0 to 1
} SurfacePoint;

// `u` and `v` run from 0 to 1.
typedef SurfacePoint (*SurfaceFunction)(float u, float v, const void *context);

// A grid of `cells` over a function, moved by `place`.
void primitive_surface(Mesh *mesh, mat4s place, Size cells, SurfaceFunction function,
                       const void *context);

// How round a block is in profile and in plan, from 1 for a circle down toward 0 for a square.
typedef struct {
    float profile, plan;
} Roundness;

#define BALL ((Roundness){1, 1})
#define CYLINDER ((Roundness){0.15f, 1})
#define BRICK ((Roundness){0.3f, 0.3f})

// A superellipsoid about the Y axis, with these half sides.
void primitive_block(Mesh *mesh, mat4s place, vec3s half, Roundness roundness, vec3s colour);

// The point of the unit sphere at longitude `u` and latitude `v`, from the south pole up.
vec3s sphere_point(float u, float v);

// Smooth noise from about -1 to 1, with features of size 1 and finer ones for each further octave.
float fractal_noise(vec3s point, int octaves);

// 0xrrggbb.
vec3s rgb(uint32_t hex);

// The colour at `t`, from 0 to 1, of evenly spaced stops.
vec3s gradient_at(const uint32_t *stops, size_t count, float t);
#define GRADIENT(t, ...)                                                                           \
    gradient_at((const uint32_t[]){__VA_ARGS__}, G_N_ELEMENTS(((const uint32_t[]){__VA_ARGS__})), t)
