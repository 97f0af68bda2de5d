#include "shape/helper/models/scans/ply_splats.h"

SplatRecord ply_splat(const double *values) {
    SplatRecord splat = {.opacity = 1 / (1 + exp(-values[PLY_OPACITY]))};
    for (int axis = 0; axis < 3; axis++) {
        splat.position[axis] = values[PLY_POSITION + axis];
        splat.colour[axis] = splat_channel(values[PLY_HARMONIC + axis]);
        splat.size[axis] = exp(values[PLY_LOG_SIZE + axis]);
    }
    memcpy(splat.rotation, values + PLY_ROTATION, sizeof splat.rotation);
    return splat;
}

static uint32_t bits_of(double packed) {
    return packed >= 0 && packed <= UINT32_MAX ? (uint32_t)packed : 0;
}

// `width` bits, above the lowest `shift`, from 0 to 1.
static double share_in(double packed, int shift, int width) {
    uint32_t mask = (1U << width) - 1;
    return (double)(bits_of(packed) >> shift & mask) / mask;
}

static double within(const PlyChunk *chunk, int range, double share) {
    return chunk->least[range] + (chunk->most[range] - chunk->least[range]) * share;
}

SplatRecord ply_packed_splat(const double *values, const PlyChunk *chunk) {
    static const int shifts[] = {21, 11, 0}, widths[] = {11, 10, 11};
    SplatRecord splat = {.opacity = share_in(values[PLY_PACKED_COLOUR], 0, 8)};
    double kept[3];
    for (int i = 0; i < 3; i++) {
        splat.position[i] =
            within(chunk, i, share_in(values[PLY_PACKED_POSITION], shifts[i], widths[i]));
        splat.size[i] =
            exp(within(chunk, 3 + i, share_in(values[PLY_PACKED_SIZE], shifts[i], widths[i])));
        splat.colour[i] = within(chunk, 6 + i, share_in(values[PLY_PACKED_COLOUR], 24 - 8 * i, 8));
        kept[i] = (share_in(values[PLY_PACKED_ROTATION], 20 - 10 * i, 10) - 0.5) * G_SQRT2;
    }
    splat_complete_rotation(kept, bits_of(values[PLY_PACKED_ROTATION]) >> 30, splat.rotation);
    return splat;
}
