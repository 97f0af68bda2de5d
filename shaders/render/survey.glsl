// What a particle adds to its cell of the weave's survey.
#define SURVEYS
#include "render/mark.glsl"
#include "sim/subset.glsl"

struct Note {
    vec2 place; // in cells
    // Each times the mark's coverage, from 0 to 1: the cosine and sine of twice the thread's angle,
    // so that opposite directions agree; the mark's sharpness; and 1.
    vec4 sums;
};

Note note_of(uint index) {
    Particle particle = particle_at(index);
    Mark mark = mark_of(particle, index, marks.centre);
    vec2 way = thread_seen(particle, index, 1. / 64.);
    // Where a thread is seen end on, it turns within a few pixels, and has no say.
    vec2 doubled =
        vec2(way.x * way.x - way.y * way.y, 2. * way.x * way.y) / (dot(way, way) + 3. * 3.);
    return Note(mark.centre / WEAVE_CELL,
                vec4(doubled * .5 + .5, 1. / max(mark.diameter, 1.), 1) * mark.light.a);
}
