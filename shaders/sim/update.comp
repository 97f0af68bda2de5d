// Updates the particles in place.
#include "sim/storage.glsl"
#include "sim/update.glsl"

layout(local_size_x = UPDATE_GROUP_SIZE) in;

void main() {
    uint index = chunk.offset + group_number() * UPDATE_GROUP_SIZE + gl_LocalInvocationID.x;
    store_words(index, updated(load_words(index), index));
}
