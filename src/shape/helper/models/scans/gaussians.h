// What the formats of Gaussian splats share.
#pragma once

#include "shape/helper/models/mesh.h"

typedef struct {
    double position[3];
    double colour[3]; // sRGB, 0 to 1
    double opacity;
    double size[3];     // standard deviations
    double rotation[4]; // w, x, y, z
} SplatRecord;

static inline void mesh_add_splat(Mesh *mesh, const SplatRecord *splat) {
    const double *rgb = splat->colour, *size = splat->size, *q = splat->rotation;
    mesh_add_vertex(mesh, splat->position)->colour =
        (Rgba){byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]), 255};
    Gaussian gaussian = {{narrow(q[1]), narrow(q[2]), narrow(q[3]), narrow(q[0])},
                         {narrow(fabs(size[0])), narrow(fabs(size[1])), narrow(fabs(size[2]))},
                         splat->opacity > 0 ? (float)MIN(splat->opacity, 1) : 0};
    g_array_append_val(mesh->gaussians, gaussian);
    mesh->has_colour = true;
}

// From the first coefficient of the spherical harmonics, which is all that does not turn with the
// view.
static inline double splat_channel(double coefficient) {
    return 0.5 + coefficient * 0.28209479177;
}

// A unit quaternion that is stored without its largest part, which is positive.
static inline void splat_complete_rotation(const double kept[3], unsigned largest,
                                           double whole[4]) {
    double left = 1 - kept[0] * kept[0] - kept[1] * kept[1] - kept[2] * kept[2];
    for (unsigned i = 0; i < 3; i++) whole[i + (i >= largest)] = kept[i];
    whole[largest] = sqrt(MAX(left, 0));
}
