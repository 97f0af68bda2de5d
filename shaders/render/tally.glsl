// Adding marks into the tally: a film of four 32-bit counts a pixel. `marks.levels` is so low that
// no count can wrap.
#include "render/params.h"

layout(std430, binding = 1) restrict buffer Tally {
    uint tally[];
};

void add_to_tally(uint texel, uvec4 counts) {
    atomicAdd(tally[texel * 4u], counts.r);
    atomicAdd(tally[texel * 4u + 1u], counts.g);
    atomicAdd(tally[texel * 4u + 2u], counts.b);
#ifdef COVERS
    atomicAdd(tally[texel * 4u + 3u], counts.a);
#endif
}

#if POOL > 0
// A group's particles were born together and land on few pixels. They pool their light in shared
// memory, two 16-bit counts a word, and each pixel goes to the tally once. A pixel whose slot is
// taken goes there directly.
const uint SLOTS = 1024u, VACANT = ~0u;
shared uint slot_texel[SLOTS], slot_red_green[SLOTS], slot_blue_coverage[SLOTS];

void open_pool() {
    for (uint slot = gl_LocalInvocationID.x; slot < SLOTS; slot += SPLAT_GROUP_SIZE) {
        slot_texel[slot] = VACANT;
        slot_red_green[slot] = slot_blue_coverage[slot] = 0u;
    }
    barrier();
}

void deposit(uvec2 at, uint texel, uvec4 counts) {
    // Pixels that share a slot are at least 30 apart.
    uint slot = (at.x + at.y * 165u) % SLOTS;
    uint owner = atomicCompSwap(slot_texel[slot], VACANT, texel);
    if (owner == VACANT || owner == texel) {
        atomicAdd(slot_red_green[slot], counts.r + counts.g * 65536u);
        atomicAdd(slot_blue_coverage[slot], counts.b + counts.a * 65536u);
    } else {
        add_to_tally(texel, counts);
    }
}

void drain_pool() {
    barrier();
    for (uint slot = gl_LocalInvocationID.x; slot < SLOTS; slot += SPLAT_GROUP_SIZE) {
        uint texel = slot_texel[slot];
        if (texel == VACANT) continue;
        uvec2 words = uvec2(slot_red_green[slot], slot_blue_coverage[slot]);
        add_to_tally(texel, uvec4(words & 65535u, words >> 16).xzyw);
    }
}
#else

void deposit(uvec2 at, uint texel, uvec4 counts) {
    add_to_tally(texel, counts);
}

#endif
