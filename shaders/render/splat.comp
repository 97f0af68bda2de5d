// Draws marks with atomic adds and, with STEPS, steps each particle in the same pass.
#include "render/mark.glsl"
#include "sim/rings.glsl"
#include "sim/storage.glsl"

layout(local_size_x = SPLAT_GROUP_SIZE) in;
#include "render/accumulator.glsl"

// The samples of a mark that must leave no holes abut in a square. Others are scattered.
vec2 sample_place(Mark mark, uint n, uint count) {
#ifdef TILES
    int side = int(sqrt(float(count)) + .5);
    vec2 corner = vec2(int(n) % side, int(n) / side) * 2. - float(side - 1);
    return scatter(mark, max(marks.narrowest * float(side), marks.diameter), 0.,
                   sample_chance(mark, 0u, 1u)) +
           corner * min(mark.diameter / marks.diameter, 1.);
#else
    return scatter(mark, marks.narrowest, 0., sample_chance(mark, n, count));
#endif
}

// A fold of silk can be a hundred times brighter than white, which no coverage of a single pixel
// can antialias. So marks stray a little, most by almost nothing, as through a real lens. The
// particles that one thread can be given stray alike.
vec2 stray_of(uint index) {
#ifdef STRAYS
    uvec2 bits = (index & ~(7u * SPLAT_GROUP_SIZE)) * uvec2(0xc13fa9a9u, 0x91e10da5u);
    vec2 chance = vec2(unit_of(bits.x), unit_of(bits.y)) * 2. - 1.,
         fourth = chance * chance * chance * chance;
    return fourth * fourth * chance * marks.stray;
#else
    return vec2(0);
#endif
}

void splat_sample(Mark mark, uint index, uint n, uint count) {
    vec2 at = sample_place(mark, n, count);
#ifdef STROKES
    at += stray_of(index * count + n);
#endif
    // Rounding by chance keeps the sum right with few levels.
    uvec4 counts = uvec4(ivec4(mark.light * marks.levels + unit_of((index + n) * 0xb505u << 16)));
    uvec2 pixel = uvec2(ivec2(floor(at)));
    uint texel = pixel.y * marks.film_width + pixel.x;
    if (counts.a != 0u && pixel.x < marks.film_width && pixel.y < marks.film_height)
        deposit(pixel, texel, counts);
}

void splat(uint index, vec2 stray) {
    Particle particle = particle_unpack(load_words(index));
#ifdef STEPS
    particle = particle_advance(particle, index);
    store_words(index, particle_pack(particle));
#endif
    particle.is_dark = particle.is_dark || index >= chunk.count;
#ifdef STROKES // whose samples stray each by itself
    stray = vec2(0);
#endif
    Mark mark = mark_of(particle, index, marks.centre + stray);
#ifdef SAMPLES_MANY
    for (uint n = 0u; n < marks.samples; n++) splat_sample(mark, index, n, marks.samples);
#else
    splat_sample(mark, index, 0u, 1u);
#endif
}

#if POOL > 0
void main() {
    uint first = group_number() * POOL + gl_LocalInvocationID.x;
    vec2 stray = stray_of(first);
    open_pool();
    for (uint i = 0u; i < POOL; i += SPLAT_GROUP_SIZE) splat(first + i, stray);
    drain_pool();
}
#elif defined(SOFTWARE)
// Written out, so that four particles share llvmpipe's slow fetching of uniforms.
void main() {
    uint first = group_number() * SOFTWARE_PARTICLES + gl_LocalInvocationID.x;
    vec2 stray = stray_of(first);
    splat(first, stray);
    splat(first + SPLAT_GROUP_SIZE, stray);
    splat(first + 2 * SPLAT_GROUP_SIZE, stray);
    splat(first + 3 * SPLAT_GROUP_SIZE, stray);
}
#else
void main() {
    uint index = group_number() * SPLAT_GROUP_SIZE + gl_LocalInvocationID.x;
    splat(index, stray_of(index));
}
#endif
