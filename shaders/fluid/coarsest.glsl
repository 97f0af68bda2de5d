// Solves the coarsest level exactly, in the cosines that are the Laplacian's own waves. One pass
// takes the source to the pressure's spectrum; a second, with INVERSE, takes that to the cells.
#include "fluid/cosines.glsl"

uniform sampler2D field;

// Divides by the Laplacian's eigenvalue and the cosine's squared length.
float answer(ivec2 wave, vec2 cells) {
    vec2 root = 2. * sin(.5 * PI * vec2(wave) / cells), scale = vec2(1 + min(wave, 1)) / cells;
    return wave == ivec2(0) ? 0. : scale.x * scale.y / dot(root, root);
}

vec4 pixel(ivec2 at) {
    ivec2 blocks = textureSize(field, 0);
    vec2 cells = vec2(2 * blocks);
    mat2 sum = mat2(0);
    for (int y = 0; y < blocks.y; y++) {
        mat2 row = mat2(0);
        for (int x = 0; x < blocks.x; x++)
            row += cosines(x, at.x, cells.x) * mat2(texelFetch(field, ivec2(x, y), 0));
        sum += row * transpose(cosines(y, at.y, cells.y));
    }
#ifdef INVERSE
    return vec4(sum);
#else
    return vec4(sum) * vec4(answer(2 * at, cells), answer(2 * at + ivec2(1, 0), cells),
                            answer(2 * at + ivec2(0, 1), cells), answer(2 * at + 1, cells));
#endif
}
