#pragma once
#include "lib/shared.h"

#define SPLAT_GROUP_SIZE 512
#define SOFTWARE_PARTICLES (4 * SPLAT_GROUP_SIZE)
#define ACCUMULATOR_CAP 0xfffffffu
#define VOLUME_GROUP_SIZE 256

// The light's volume is a cube of this half side.
#define LIGHT_REACH 2.1f

// The most that nearness multiplies a particle's light by.
#define NEAREST_GAIN 2.5f

// Levels of a particle's opacity in a volume.
#define VOLUME_LEVELS 1024.f

// How particles become marks on the film.
BLOCK(MarkParams, marks, {
    mat4 to_light;      // world to the light's volume, 0 to 1, with z leading away from the light
    vec4 to_light_from; // xyz: unit vector toward the light
    vec2 centre;        // of the screen, in the film's pixels
    vec2 film_size;
    vec2 eye_depths; // the eye's volume: z = depth * x + y
    float pixels;    // to a screen unit
    float diameter;  // pixels, at the origin's depth
    float variation;
    float gain;     // brings the brightest mark to 1
    float aperture; // pixels of blur for each unit of focus / depth - 1
    float focus;    // depth
    float shutter;  // seconds
    float shadow;
    float narrowest; // pixels: the renderer draws no mark smaller,
    float widest;    // and scatters what is wider than this
    float levels;    // splats: the count that a light of 1 adds
    uint film_width; // film_size again
    uint film_height;
    uint samples; // splats: for each particle
});

// How the film is read.
BLOCK(FilmParams, film, {
    vec4 band; // film pixels to the frame's 0 to 1: scale in xy, the bottom row in z
    vec2 size;
    float scale; // brings the film's numbers to layers of particles
    int stride;  // texels in a row of the accumulator
});

BLOCK(TrailParams, trail, { float kept; });

BLOCK(BloomParams, bloom, {
    vec2 target_size;
    float own_share; // going up: of this level against all the coarser ones
});

BLOCK(DevelopParams, develop, {
    vec4 background; // rgb: sRGB
    float bloom;
    float fade; // share of the fading picture
});

BLOCK(VolumeParams, volume, {
    vec4 cells;
    float absorption; // optical depth of one level of opacity in a cell
});
