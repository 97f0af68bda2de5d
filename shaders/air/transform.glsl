// A cosine transform of the coarse grid along one AXIS. Going forward, the last axis also turns the
// source's spectrum into the pressure's.
#include "fluid/cosines.glsl"

uniform sampler3D field;

// Divides by the cosine's squared length, and by the eigenvalue of the fine grid's Laplacian as
// seen through restriction and prolongation (Galerkin's coarse operator).
float answer(ivec3 wave, vec3 cells) {
    vec3 s = sin(.25 * PI * vec3(wave) / cells), scale = vec3(1 + min(wave, 1)) / cells;
    s *= s;
    vec3 c = 1. - s, mass = c * c * c + s * s * s, stiffness = 4. * s * c * (c * c + s * s);
    float eigenvalue = dot(stiffness, mass.yzx * mass.zxy);
    return wave == ivec3(0) ? 0. : scale.x * scale.y * scale.z / eigenvalue;
}

vec4 voxel(ivec3 at) {
    ivec3 blocks = textureSize(field, 0), from = at;
    vec3 cells = vec3(blocks * ivec3(2, 2, 1));
    mat2 sum = mat2(0);
    for (from[AXIS] = 0; from[AXIS] < blocks[AXIS]; from[AXIS]++) {
        mat2 block = mat2(texelFetch(field, from, 0));
#if AXIS == 0
        sum += cosines(from.x, at.x, cells.x) * block;
#elif AXIS == 1
        sum += block * transpose(cosines(from.y, at.y, cells.y));
#elif defined(INVERSE)
        sum += block * cos((float(at.z) + .5) * float(from.z) * (PI / cells.z));
#else
        sum += block * cos((float(from.z) + .5) * float(at.z) * (PI / cells.z));
#endif
    }
#if AXIS == 2 && !defined(INVERSE)
    ivec3 wave = at * ivec3(2, 2, 1);
    return vec4(sum) * vec4(answer(wave, cells), answer(wave + ivec3(1, 0, 0), cells),
                            answer(wave + ivec3(0, 1, 0), cells),
                            answer(wave + ivec3(1, 1, 0), cells));
#else
    return vec4(sum);
#endif
}
