#include "shape/helper/sampling/sites.h"

// The curve runs through a grid of this many cells a side, stretched over the shape's front.
enum { SIDE = 256, CELLS = SIDE * SIDE };

static uint16_t hilbert_rank(int x, int y) {
    int rank = 0;
    for (int half = SIDE / 2; half > 0; half /= 2) {
        bool is_right = x & half, is_upper = y & half;
        rank += half * half * (is_right ? 3 - is_upper : is_upper);
        if (is_upper) continue;
        int old_x = x; // the curve crosses the lower quarters mirrored in a diagonal
        x = is_right ? ~y : y;
        y = is_right ? ~old_x : old_x;
    }
    return (uint16_t)rank;
}

static int cell_along(uint16_t coordinate, float cells_a_step) {
    int cell = (int)(((float)coordinate - 32767.5f) * cells_a_step + SIDE / 2.f);
    return CLAMP(cell, 0, SIDE - 1);
}

// A counting sort: linear in the number of sites.
void sites_sort(Shape *shape) {
    g_autofree uint16_t *rank_of_cell = g_new(uint16_t, CELLS);
    for (int cell = 0; cell < CELLS; cell++)
        rank_of_cell[cell] = hilbert_rank(cell % SIDE, cell / SIDE);
    float across = SIDE / 65535.f / MAX(shape->extent[0], 1e-4f);
    float up = SIDE / 65535.f / MAX(shape->extent[1], 1e-4f);

    g_autofree uint16_t *ranks = g_new(uint16_t, shape->count);
    g_autofree uint32_t *next = g_new0(uint32_t, CELLS + 1);
    for (uint32_t i = 0; i < shape->count; i++) {
        Place place = shape->places[i];
        ranks[i] = rank_of_cell[cell_along(place.y, up) * SIDE + cell_along(place.x, across)];
        next[ranks[i] + 1]++;
    }
    for (int rank = 0; rank < CELLS; rank++) next[rank + 1] += next[rank];

    g_autofree Place *places = shape->places;
    g_autofree Rgba *colours = shape->colours;
    g_autofree Anchor *anchors = shape->motion.anchors;
    if (anchors) shape->motion.anchors = g_new(Anchor, shape->count);
    shape->places = g_new(Place, shape->count);
    shape->colours = g_new(Rgba, shape->count);
    for (uint32_t i = 0; i < shape->count; i++) {
        uint32_t to = next[ranks[i]]++;
        shape->places[to] = places[i];
        shape->colours[to] = colours[i];
        if (anchors) shape->motion.anchors[to] = anchors[i];
    }
}
