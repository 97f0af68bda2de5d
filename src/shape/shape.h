// What files and text become, and the limits on them. shape/load.h makes these.
#pragma once

#include "base/size.h"
#include "lib/choices.h"

#include <glib.h>
#include <stdint.h>

// Input beyond these is refused before it is decoded.
enum {
    MOST_MEGAPIXELS = 400,
    MOST_TRIANGLES = 50000000,
    MOST_VERTICES = 150000000,
    MOST_FILE_GIGABYTES = 8,
    MOST_TEXT_CHARACTERS = 10000,
};

// sRGB with straight alpha.
typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba;

// Upright, top row first, tightly packed. Free `pixels` with g_free.
typedef struct {
    Size size;
    Rgba *pixels;
} Picture;

// A shape is a list of sites: small patches of equal area, each with a place and a colour. The GPU
// spreads any number of particles over them. Sites follow one Hilbert curve across the shape as
// seen from the front, so the same stretch of two lists is the same region of both shapes.
enum {
    LEAST_SITES = 1 << 12, // fewer are never asked for: thin lines would fade away
    MOST_SITES = 1 << 25,
    MOST_SURFACE_SITES = 1 << 22,
    SITES_IN_ROW = 2048, // a shape's arrays are padded to whole rows, to become textures
};

// 0 to 65535 stands for -1 to 1. The normal is octahedral, 8 bits each way.
typedef struct {
    uint16_t x, y, z, normal;
} Place;

typedef struct {
    ShapeForm form;
    uint32_t count;
    float extent[3];    // half the sides of the bounding box, which is centred; the largest is 1
    float spacing;      // between neighbouring sites
    bool is_complete;   // asking for more sites would give no more
    bool takes_palette; // sites that are exactly black have no colour of their own
    bool is_dark;       // artwork that a dark background would hide...
    bool is_light;      // ...or a light one
    Place *places;
    Rgba *colours;
} Shape;

static inline size_t shape_rows(const Shape *shape) {
    return ((size_t)shape->count + SITES_IN_ROW - 1) / SITES_IN_ROW;
}

static inline void shape_destroy(Shape *shape) {
    g_free(shape->places);
    g_free(shape->colours);
    *shape = (Shape){0};
}

// A mesh that is small enough to be drawn once for every particle, centred and within -1 to 1.
// Free `triangles` with g_free.
enum { MOST_SOLID_TRIANGLES = 512 };
typedef struct {
    uint32_t count;
    float (*triangles)[3][3];
} Solid;

// The built-in shapes, in the order of their playlist.
typedef enum {
    BUILTIN_GLOBE,
    BUILTIN_KNOT,
    BUILTIN_NAME,
    BUILTIN_ARM,
    BUILTIN_LOTUS,
    BUILTIN_SHELL,
    BUILTIN_PLANET,
    BUILTIN_COUNT
} Builtin;
