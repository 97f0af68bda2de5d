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

// Pixels. A longer one would have been torn.
#define LONGEST_STROKE 12.f

// Pixels a side of a cell in the weave's map, and of one of its blocks.
#define WEAVE_CELL 8
#define WEAVE_BLOCK 3.f
#define SURVEY_GROUP_SIZE 256
#define SURVEY_LEVELS 4096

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
    float stroke;   // share of its line that a particle is drawn along
    float shadow;
    float snap;      // sprites: the share of them that are moved to a pixel's middle
    float stray;     // splats: pixels
    float narrowest; // pixels: the renderer draws no mark smaller,
    float widest;    // and scatters what is wider than this
    float levels;    // splats: the count that a light of 1 adds
    uint film_width; // film_size again
    uint film_height;
    uint samples; // splats: for each particle
});

// How the film is read.
BLOCK(FilmParams, film, {
    vec2 size;
    float scale; // brings the film's numbers to layers of particles
    int stride;  // texels in a row of the accumulator
});

BLOCK(WeaveParams, weave, {
    vec2 cells;     // of the map
    float widest;   // pixels that it can reach across a thread
    float note;     // particles to a pixel that one note in a cell stands for
    float strength; // at 0 it changes nothing
});

BLOCK(TrailParams, trail, { float kept; });

BLOCK(BloomParams, bloom, {
    vec2 target_size;
    float own_share; // going up: of this level against all the coarser ones
});

BLOCK(DevelopParams, develop, {
    vec4 background; // rgb: sRGB
    vec4 to_frame;   // the picture's pixels to the whole frame's 0 to 1: times xy, plus zw
    vec4 to_film;    // and to the film's pixels
    float bloom;
    float fade; // share of the fading picture
});

BLOCK(VolumeParams, volume, {
    vec4 cells;
    float absorption; // optical depth of one level of opacity in a cell
});
