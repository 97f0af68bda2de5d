// An image pass as a compute shader.
#include "lib/pass.h"
#include BODY

layout(local_size_x = PASS_GROUP_WIDTH, local_size_y = PASS_GROUP_HEIGHT) in;
layout(binding = 0) writeonly uniform image2D pass_target;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(pass_target)))) imageStore(pass_target, at, pixel(at));
}
