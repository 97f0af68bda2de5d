// The parts of sites_from_mesh.
#pragma once

#include "base/random.h"
#include "shape/helper/sampling/sites.h"

// Shares sites out among things of different weights. The weights are laid end to end, and each of
// `count` equal stretches gets one site, at a place of chance.
typedef struct {
    double total; // of the weights
    uint32_t count;
    Random *random;
    double covered, next_site;
    uint32_t given;
} Portions;

static inline Portions portions_of(double total, uint32_t count, Random *random) {
    return (Portions){total, count, random, .next_site = random_between(random, 0, 1)};
}

// The sites that the next thing gets.
static inline uint32_t portions_next(Portions *portions, double weight) {
    uint32_t before = portions->given;
    portions->covered += weight;
    while (portions->given < portions->count &&
           portions->next_site * portions->total < portions->covered * portions->count)
        portions->next_site = ++portions->given + random_between(portions->random, 0, 1);
    return portions->given - before;
}

// Each adds up to `count` sites to a shape that has room for them, and sets their spacing.
void sample_faces(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                  Shape *shape);
void sample_points(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                   Shape *shape);
void sample_splats(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                   Shape *shape);

// Adds the site at a point of a face, whose corners have these `weights`, unless it cannot be seen.
// A line or a point is given a thickness by `offset`.
void add_site_on_face(const Mesh *mesh, const Face *face, const vec3 weights, const vec3 offset,
                      Shape *shape);
