// Zeroes a buffer.
#include "lib/pass.h"

layout(local_size_x = CLEAR_GROUP_SIZE) in;
layout(std430, binding = 7) restrict writeonly buffer Cleared {
    uvec4 cleared[];
};

void main() {
    uint at = gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * CLEAR_GROUP_SIZE;
    if (at < uint(cleared.length())) cleared[at] = uvec4(0);
}
