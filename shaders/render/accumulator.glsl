// Adding marks into the accumulator: a film of four 32-bit counts a pixel. `marks.levels` is so low
// that no count can wrap.
#include "render/params.h"

layout(std430, binding = 1) restrict buffer Accumulator {
    uint accumulator[];
};

void add_to_accumulator(uint texel, uvec4 counts) {
    atomicAdd(accumulator[texel * 4u], counts.r);
    atomicAdd(accumulator[texel * 4u + 1u], counts.g);
    atomicAdd(accumulator[texel * 4u + 2u], counts.b);
#ifdef COVERS
    atomicAdd(accumulator[texel * 4u + 3u], counts.a);
#endif
}

#if POOL > 0
// A group's particles were born together and land on few pixels. They pool their light in shared
// memory, two 16-bit counts a word, and each pixel goes to the accumulator once.
const uint SLOTS = 1024u, VACANT = ~0u;

// Particles that have SPREAD reach many pixels, and spend their time on the accumulator. So a mark
// whose slot is taken waits in a spare one, and four threads drain a slot as one memory request.
// Above 16 KiB of shared memory, too few groups would run at once.
#ifdef SPREAD
const uint ALL_SLOTS = SLOTS + 320u;
shared uint next_spare;
#else
const uint ALL_SLOTS = SLOTS;
#endif
shared uint slot_texel[ALL_SLOTS], slot_red_green[ALL_SLOTS], slot_blue_coverage[ALL_SLOTS];

void open_pool() {
    for (uint slot = gl_LocalInvocationID.x; slot < SLOTS; slot += SPLAT_GROUP_SIZE) {
        slot_texel[slot] = VACANT;
        slot_red_green[slot] = slot_blue_coverage[slot] = 0u;
    }
#ifdef SPREAD
    if (gl_LocalInvocationID.x == 0u) next_spare = SLOTS;
#endif
    barrier();
}

void deposit(uvec2 at, uint texel, uvec4 counts) {
    // Pixels that share a slot are at least 30 apart.
    uint slot = (at.x + at.y * 165u) % SLOTS;
    uvec2 words = counts.rb + counts.ga * 65536u;
    uint owner = atomicCompSwap(slot_texel[slot], VACANT, texel);
    if (owner == VACANT || owner == texel) {
        atomicAdd(slot_red_green[slot], words.x);
        atomicAdd(slot_blue_coverage[slot], words.y);
        return;
    }
#ifdef SPREAD
    slot = atomicAdd(next_spare, 1u);
    if (slot < ALL_SLOTS) {
        slot_texel[slot] = texel;
        slot_red_green[slot] = words.x;
        slot_blue_coverage[slot] = words.y;
        return;
    }
#endif
    add_to_accumulator(texel, counts);
}

void drain_pool() {
    barrier();
#ifdef SPREAD
    uint channel = gl_LocalInvocationID.x % 4u, end = min(next_spare, ALL_SLOTS);
    for (uint slot = gl_LocalInvocationID.x / 4u; slot < end; slot += SPLAT_GROUP_SIZE / 4) {
        uint texel = slot_texel[slot];
        if (texel == VACANT) continue;
        uint word = channel < 2u ? slot_red_green[slot] : slot_blue_coverage[slot];
        atomicAdd(accumulator[texel * 4u + channel], word >> channel % 2u * 16u & 65535u);
    }
#else
    for (uint slot = gl_LocalInvocationID.x; slot < SLOTS; slot += SPLAT_GROUP_SIZE) {
        uint texel = slot_texel[slot];
        if (texel == VACANT) continue;
        uvec2 words = uvec2(slot_red_green[slot], slot_blue_coverage[slot]);
        add_to_accumulator(texel, uvec4(words & 65535u, words >> 16).xzyw);
    }
#endif
}
#else

void deposit(uvec2 at, uint texel, uvec4 counts) {
    add_to_accumulator(texel, counts);
}

#endif
