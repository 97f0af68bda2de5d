// An image pass that resolves the film and blends it into the light of earlier frames, which may
// differ in size.
#include "render/film.glsl"

uniform sampler2D history;

vec4 pixel(ivec2 at) {
    vec4 light = min(film_at(at), 6e4);
    if (trail.kept == 0.) return light;
    vec4 earlier = textureLod(history, (vec2(at) + .5) / film.size, 0.);
    // Half floats would hold a trace for ever.
    return mix(light, earlier * step(1e-4, earlier), trail.kept);
}
