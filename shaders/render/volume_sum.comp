// Sums a volume's cells from front to back, and empties them for the next frame.
#include "lib/pass.h"
#include "render/params.h"

layout(local_size_x = PASS_GROUP_WIDTH, local_size_y = PASS_GROUP_HEIGHT) in;
layout(std430, binding = 1) restrict buffer Cells {
    uint cells[];
};
layout(binding = 0) writeonly uniform image3D depths;

void main() {
    ivec3 size = ivec3(volume.cells.xyz);
    ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(column, size.xy))) return;
    // A cell counts from two slices on, or a smooth sheet would shade itself in stripes.
    float depth = 0., pending = 0.;
    for (int slice = 0; slice < size.z; slice++) {
        int cell = (slice * size.y + column.y) * size.x + column.x;
        imageStore(depths, ivec3(column, slice), vec4(min(depth + pending * .15, 200.)));
        depth += pending;
        uint count = cells[cell];
        pending = float(count) * volume.absorption;
        if (count != 0u) cells[cell] = 0u;
    }
}
