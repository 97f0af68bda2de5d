// Transforms in double precision, which a model at survey coordinates needs.
#pragma once

#include <math.h>

// Three rows; the fourth column is the translation.
typedef struct {
    double m[3][4];
} Affine;

#define AFFINE_IDENTITY ((Affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

// Scales, then rotates, then moves.
typedef struct {
    double translation[3], rotation[4], scale[3]; // the quaternion is x, y, z, w, of any length
} Placement;

#define PLACEMENT_IDENTITY ((Placement){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

static inline Affine affine_of_placement(const Placement *placement) {
    const double *q = placement->rotation;
    double x = q[0], y = q[1], z = q[2], w = q[3], square = x * x + y * y + z * z + w * w;
    double k = square > 0 ? 2 / square : 0;
    Affine affine = {{{1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)},
                      {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)},
                      {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            affine.m[row][column] *= placement->scale[column];
        affine.m[row][3] = placement->translation[row];
    }
    return affine;
}

// `inner` acts first.
static inline Affine affine_product(const Affine *outer, const Affine *inner) {
    Affine product;
    for (int row = 0; row < 3; row++) {
        const double *r = outer->m[row];
        for (int column = 0; column < 4; column++)
            product.m[row][column] = r[0] * inner->m[0][column] + r[1] * inner->m[1][column] +
                                     r[2] * inner->m[2][column] + (column == 3 ? r[3] : 0);
    }
    return product;
}

static inline void affine_apply(const Affine *affine, const double from[3], double to[3]) {
    for (int row = 0; row < 3; row++) {
        const double *r = affine->m[row];
        to[row] = r[0] * from[0] + r[1] * from[1] + r[2] * from[2] + r[3];
    }
}

// What turns normals, though it changes their length: the matrix of cofactors.
static inline Affine affine_for_normals(const Affine *affine) {
    Affine cofactors = {0};
    for (int row = 0; row < 3; row++) {
        const double *a = affine->m[(row + 1) % 3], *b = affine->m[(row + 2) % 3];
        cofactors.m[row][0] = a[1] * b[2] - a[2] * b[1];
        cofactors.m[row][1] = a[2] * b[0] - a[0] * b[2];
        cofactors.m[row][2] = a[0] * b[1] - a[1] * b[0];
    }
    return cofactors;
}

static inline double affine_determinant(const Affine *affine) {
    const double *r = affine->m[0];
    Affine cofactors = affine_for_normals(affine);
    return r[0] * cofactors.m[0][0] + r[1] * cofactors.m[0][1] + r[2] * cofactors.m[0][2];
}
