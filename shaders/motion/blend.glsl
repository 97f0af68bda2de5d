// A pixel's flow: that of the patches over it, each as far as it fits around this very pixel. In z
// is the change of light.
#include "motion/level.glsl"

uniform sampler2D patches;

// A misfit under this counts as none.
const float NOISE = 2. / 255.;

vec4 pixel(ivec2 at) {
    const ivec2 around[5] = ivec2[](ivec2(0), ivec2(1), ivec2(-1), ivec2(1, -1), ivec2(-1, 1));
    float own[5];
    for (int i = 0; i < 5; i++) own[i] = pair_texel(at + around[i]).x;
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++) {
        vec3 found = texelFetch(patches, at / PATCH_STRIDE + ivec2(i & 1, i >> 1), 0).xyz;
        float misfit = 0.;
        for (int j = 0; j < 5; j++)
            misfit += abs(pair_at(vec2(at + around[j]) + .5 + found.xy).y - found.z - own[j]);
        misfit = max(misfit / 5., NOISE);
        sum += vec4(found, 1) / (misfit * misfit);
    }
    return sum / sum.w;
}
