// A mark as a point sprite: a soft disc, drawn out along its streak.
#include "render/mark.glsl"

layout(location = 0) in uvec4 words;
flat out vec4 light;
flat out vec3 disc; // centre, and 1 / radius^2
#if defined(STREAKS) || defined(STROKES)
flat out vec2 half_streak;
#endif

void main() {
    uint index = uint(gl_VertexID);
    Mark mark = mark_of(particle_unpack(words), index, marks.centre);
    bool snaps = unit_of(index * 0xa54ff53bu) < marks.snap; // to one pixel, as a splat does
    float width = clamp(snaps ? 0. : mark.diameter, marks.narrowest, marks.widest);
    float radius = width * .5;
    float streak = length(mark.streak), drawn = min(streak, marks.widest);
    float share = drawn / max(streak, 1e-6);
    disc = vec3(scatter(mark, width, share, sample_chance(mark, 0u, 1u)), 1. / (radius * radius));
    if (snaps) disc.xy = floor(disc.xy) + .5;
    light = mark.light / (radius * (TAU / 4. * radius + 4. / 3. * drawn));
#if defined(STREAKS) || defined(STROKES)
    half_streak = mark.streak * share * .5;
#endif

    // A driver may drop a point whose centre is outside, so the point stays in and the disc leaves.
    vec2 inside = clamp(disc.xy, vec2(.01), marks.film_size - .01);
    gl_PointSize = width + drawn;
    bool is_seen = mark.light.a > 0. && distance(inside, disc.xy) < (width + drawn) * .5;
    gl_Position = vec4(inside / marks.film_size * 2. - 1., is_seen ? 0. : 2., 1);
}
