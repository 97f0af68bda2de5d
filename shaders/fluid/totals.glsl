// Keeps the total of the dye. Advection gains or loses a little wherever a filament is thinner than
// a texel, and the limiter only ever cuts off undershoots, so the total would creep.
//
// Each pixel sums its tile of `field`. With LEDGER there is one pixel: x is the total that there
// should be, and y the share to add in the next step.
#include "fluid/params.h"

uniform sampler2D field, ledger;

// A step. More would show as a flicker.
const float MOST_CORRECTION = .002;

vec4 pixel(ivec2 at) {
    ivec2 size = textureSize(field, 0), tiles = ivec2(resample.size);
    ivec2 first = at * size / tiles, end = (at + 1) * size / tiles;
    float sum = 0.;
    for (int y = first.y; y < end.y; y++)
        for (int x = first.x; x < end.x; x++)
            sum += dot(texelFetch(field, ivec2(x, y), 0).rgb, vec3(1));
#ifdef LEDGER
    float due = texelFetch(ledger, ivec2(0), 0).x * fluid.dye_kept;
    if (due == 0. || sum == 0.) return vec4(sum, 0, 0, 0);
    return vec4(due, clamp(due / sum - 1., -MOST_CORRECTION, MOST_CORRECTION), 0, 0);
#else
    return vec4(sum, 0, 0, 0);
#endif
}
