// Where each patch has gone: the best of the coarser level's answers around it, improved by steps
// of Gauss-Newton. A patch's mean is left out, so a change of light is no movement.
#include "motion/level.glsl"

uniform sampler2D slopes, coarser;

const int STEPS = 3;

// Only the black squares of a chessboard are compared.
const float AREA = float(PATCH_SIDE * PATCH_SIDE / 2);

// Added to the squared gradient, so that a blank patch stays with its guess.
const float DAMPING = 2e-5;

// In pixels: how far aside the other guesses are taken.
const float ASIDE = 10.;

vec3 slopes_at(ivec2 at) {
    return texelFetch(slopes, clamp(at, ivec2(0), textureSize(slopes, 0) - 1), 0).xyz;
}

// Means over the patch of the difference times the gradient, of the difference, and of its square.
vec4 compare(ivec2 corner, vec2 shift) {
    vec4 sum = vec4(0);
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x += 2) {
            ivec2 at = clamp(corner + ivec2(x + (y & 1), y), ivec2(0), textureSize(slopes, 0) - 1);
            vec3 own = texelFetch(slopes, at, 0).xyz;
            float difference = pair_at(vec2(at) + .5 + shift).y - own.x;
            sum += difference * vec4(own.yz, 1, difference);
        }
    return sum / AREA;
}

float misfit(vec4 means) {
    return means.w - means.z * means.z;
}

vec2 guess_at(vec2 place) {
#ifdef COARSEST
    return vec2(0);
#else
    ivec2 at = clamp(ivec2(place / 2.), ivec2(0), textureSize(coarser, 0) - 1);
    return 2. * texelFetch(coarser, at, 0).xy;
#endif
}

vec4 pixel(ivec2 patch_number) {
    ivec2 corner = corner_of(patch_number);
    vec2 centre = vec2(corner + PATCH_SIDE / 2), shift = guess_at(centre);
    vec4 best = compare(corner, shift);
    const vec2 sides[4] = vec2[](vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));
    for (int i = 0; i < 4; i++) {
        vec2 other = guess_at(centre + ASIDE * sides[i]);
        if (distance(other, shift) < .5) continue;
        vec4 means = compare(corner, other);
        if (misfit(means) < .9 * misfit(best)) best = means, shift = other;
    }

    vec2 slope = vec2(0);
    mat2 spread = mat2(0);
    for (int y = 0; y < PATCH_SIDE; y++)
        for (int x = 0; x < PATCH_SIDE; x += 2) {
            vec2 own = slopes_at(corner + ivec2(x + (y & 1), y)).yz;
            slope += own / AREA;
            spread += outerProduct(own, own) / AREA;
        }
    // What the guess leaves unexplained is partly noise, which should not move the patch far.
    mat2 solve = inverse(spread - outerProduct(slope, slope) + mat2(DAMPING + .05 * misfit(best)));

    for (int i = 0; i < STEPS; i++) {
        vec2 next = shift - solve * (best.xy - slope * best.z);
        vec4 means = compare(corner, next);
        if (misfit(means) >= misfit(best)) break;
        best = means, shift = next;
    }
    return vec4(shift, best.z, misfit(best));
}
