// Pictures and meshes to the sites of a shape.
#pragma once

#include "shape/helper/models/mesh.h"

// One site for each pixel that is not transparent.
bool sites_from_picture(const Picture *picture, Progress progress, Shape *shape, GError **error);

// Up to `most` sites: spread over faces by area, over splats by area and opacity, or chosen evenly
// among points.
bool sites_from_mesh(Mesh *mesh, uint32_t most, uint32_t seed, Progress progress, Shape *shape,
                     GError **error);

// Puts the sites in the order of the Hilbert curve. The two above do it themselves.
void sites_sort(Shape *shape);

// From -1 to 1, to a coordinate of a Place.
static inline uint16_t place_coordinate(float value) {
    return (uint16_t)(CLAMP(value, -1, 1) * 32767.5f + 32767.99f);
}

// The normal may be of any length. Its lowest bit is left clear.
Place place_of(const vec3 position, const vec3 normal);
