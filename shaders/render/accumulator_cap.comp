// Lowers the counts that are past white many times over, so that more can be added without
// wrapping.
#include "render/params.h"

layout(local_size_x = SPLAT_GROUP_SIZE) in;
layout(std430, binding = 1) restrict buffer Accumulator {
    uvec4 accumulator[];
};

void main() {
    uint texel = gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * SPLAT_GROUP_SIZE;
    if (texel >= uint(accumulator.length())) return;
    uvec4 counts = accumulator[texel];
    uint most = max(max(counts.r, counts.g), max(counts.b, counts.a));
    if (most > ACCUMULATOR_CAP) accumulator[texel] = counts / (most / ACCUMULATOR_CAP + 1u);
}
