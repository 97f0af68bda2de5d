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

// 0 to 65535 stands for -1 to 1. On a surface, the normal is octahedral, 8 bits each way, and its
// lowest bit is set if the site is seen only from the front. A flat shape has no normals. It holds
// there how far the site depends on the background to be seen, from 0 to 255.
typedef struct {
    uint16_t x, y, z, normal;
} Place;

enum { MOST_POSED_VERTICES = 1 << 24 }; // in all the frames of a clip together
#define NO_SLOT UINT32_MAX

// Where on the moving vertices a site lies.
typedef struct {
    uint32_t slots[3]; // the corners' places in a frame; NO_SLOT for a site that never moves
    uint32_t second : 12, third : 12; // these corners' weights, in 4095ths
    uint32_t pace : 7;                // how far it travels in the clip, where the farthest has 127
    uint32_t is_flat : 1;             // its normal is the triangle's own
} Anchor;

// The clip of an animated model. The shape's own places show its first frame.
typedef struct {
    uint32_t frames; // at even steps from its start to its end; 0 for a shape that is still, 1 for
                     // a video
    uint32_t vertices; // in a frame
    float seconds;
    Place *poses;    // frame after frame
    Anchor *anchors; // one for each site
} Motion;

typedef struct {
    ShapeForm form;
    uint32_t count;
    float extent[3];    // half the sides of the bounding box, which is centred; the largest is 1
    float spacing;      // between neighbouring sites
    bool is_complete;   // asking for more sites would give no more
    bool takes_palette; // sites that are exactly black have no colour of their own
    Place *places;
    Rgba *colours;
    Motion motion;
} Shape;

static inline size_t rows_for(size_t entries) {
    return (entries + SITES_IN_ROW - 1) / SITES_IN_ROW;
}

static inline size_t shape_rows(const Shape *shape) {
    return rows_for(shape->count);
}

static inline void shape_destroy(Shape *shape) {
    g_free(shape->places);
    g_free(shape->colours);
    g_free(shape->motion.poses);
    g_free(shape->motion.anchors);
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
