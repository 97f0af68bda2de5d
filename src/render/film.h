// The film: linear light and coverage for a frame or a band of one.
// Sprites and solids draw into a float texture, splats add into an accumulator of integers, and
// image passes read either through shaders/render/film.glsl.
#pragma once

#include "gpu/program.h"

// Rows of a frame, counted from its bottom.
typedef struct {
    Size frame;
    int bottom, rows;
} Band;

// Where the newest light is.
typedef enum { FILM_LIGHT, FILM_ACCUMULATOR, FILM_BLOCKS, FILM_HISTORY } FilmSource;

// Zero is an empty film.
typedef struct {
    Band band;
    FilmSource source;
    bool widens; // a count in the accumulator stands for 2x2 pixels
    float scale; // brings the source's numbers to layers
    Texture light, depth;
    Buffer accumulator;
    Texture counts;            // the accumulator, as a usamplerBuffer
    Texture weave_map, blocks; // see weave.h
    int side_rows;             // of blocks, to each side of a thread
    Texture history[2];        // trails: the newest, and the one before
} Film;

void film_destroy(Film *film, Gpu *gpu);

// Each empties the film for one way of drawing. The first makes it the framebuffer.
void film_open_light(Film *film, Gpu *gpu, Band band, float scale, GLenum format);
void film_open_accumulator(Film *film, Gpu *gpu, Band band, float scale, bool widens);

// The texels that drawing can reach.
Size film_extent(const Film *film);

// Turns what was drawn into plain light, and blends it with the frames before, of which `kept`
// stays.
void film_resolve(Film *film, Gpu *gpu, float kept);

// Frees what the latest frame had no use for.
void film_trim(Film *film, Gpu *gpu, bool was_woven);

// Uses an image pass that reads the film and, if given, a backdrop.
void film_use_pass(const Film *film, Gpu *gpu, const char *body, const char *defines,
                   const Texture *backdrop);

static inline Size band_size(Band band) {
    return (Size){band.frame.width, band.rows};
}
