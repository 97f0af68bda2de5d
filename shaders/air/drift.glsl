// Lets the air coast along one AXIS, and spreads it by viscosity.
//
// Between two kicks of pressure each parcel keeps its velocity. So three such passes make the whole
// move with no error from the split, and each can afford to interpolate with a quintic, which loses
// far less swirl than a cubic.
#include "air/grid.glsl"

const ivec3 ALONG = ivec3(AXIS == 0, AXIS == 1, AXIS == 2);
const int SECOND = (AXIS + 1) % 3, THIRD = (AXIS + 2) % 3;

int row_length() {
    return textureSize(velocity, 0)[AXIS];
}

// Beyond a wall lies the mirror image of the air.
vec4 mirrored(ivec3 row, int place) {
    place = min(max(place, -1 - place), 2 * row_length() - 1 - place);
    return texelFetch(velocity, row + ALONG * max(place, 0), 0);
}

// The texel at `place` of a row. The image of its face along the row is in the texel before it.
vec4 tap(vec4 texel, vec4 before, int place) {
    float image = place == row_length() ? 0. : -before[AXIS];
    texel[AXIS] = place < 0 || place >= row_length() ? image : texel[AXIS];
    return texel;
}

// The velocity along the row at the centre of a cell of the next lower row on `side`.
float speed_beside(ivec3 row, int side, int place) {
    row[side] = max(row[side] - 1, 0);
    vec4 lower = mirrored(row, place);
    return .5 * (lower[AXIS] + tap(mirrored(row, place + 1), lower, place + 1)[AXIS]);
}

vec4 voxel(ivec3 at) {
    float to_cells = air.seconds / air.corner.w;
    ivec3 row = at - ALONG * at;

    // The cell that the air comes from, to the nearest. A second guess is needed past a cell a
    // step.
    int from = at[AXIS];
    for (int guess = 0; guess < 2; guess++) {
        float shift = mirrored(row, from)[AXIS] * to_cells + air.wind[AXIS];
        from = clamp(at[AXIS] - int(round(shift)), 0, row_length() - 1);
    }

    vec4 raw[8], taps[7];
    for (int i = 0; i < 8; i++) raw[i] = mirrored(row, from + i - 4);
    for (int i = 0; i < 7; i++) taps[i] = tap(raw[i + 1], raw[i], from + i - 3);

    // Each of the four channels lies at its own place, and comes from `t` cells past that tap.
    float middle = .5 * (taps[3][AXIS] + taps[4][AXIS]);
    vec4 speed = vec4(middle), stretch = vec4(taps[4][AXIS] - taps[3][AXIS]);
    speed[AXIS] = taps[3][AXIS];
    speed[SECOND] = .5 * (middle + speed_beside(row, SECOND, from));
    speed[THIRD] = .5 * (middle + speed_beside(row, THIRD, from));
    stretch[AXIS] = .5 * (taps[4][AXIS] - taps[2][AXIS]);
    vec4 t = float(at[AXIS] - from) - air.wind[AXIS] - speed * to_cells;
    t = clamp(t / max(1. + stretch * to_cells, .5), -1., 1.);

    // Stirling's form, from central differences. The last one is taken upwind.
    vec4 second[5], fourth[3];
    for (int i = 0; i < 5; i++) second[i] = taps[i] - 2. * taps[i + 1] + taps[i + 2];
    for (int i = 0; i < 3; i++) fourth[i] = second[i] - 2. * second[i + 1] + second[i + 2];
    vec4 fifth = mix(fourth[1] - fourth[0], fourth[2] - fourth[1], greaterThan(t, vec4(0)));
    vec4 high = (second[3] - second[1]) / 12. + t * fourth[1] / 24. + (t * t - 4.) * fifth / 120.;
    vec4 moved = taps[3] + t * (.5 * (taps[4] - taps[2] + t * second[2]) + (t * t - 1.) * high);
    return within_walls(moved + air.diffusion * second[2], at);
}
