// A volume pass as a compute shader.
#include "lib/pass.h"
#include BODY

layout(local_size_x = VOLUME_PASS_WIDTH, local_size_y = VOLUME_PASS_HEIGHT,
       local_size_z = VOLUME_PASS_DEPTH) in;
layout(binding = 0) writeonly uniform image3D pass_target;

// Outside any branch, since llvmpipe would fetch each uniform once for every voxel.
void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageStore(pass_target, at, voxel(at)); // a store outside the image does nothing
}
