// Adds the notes of a subset of the particles into the cells of the survey.
#include "sim/storage.glsl"
// After the storage, which the survey then reads.
#include "render/survey.glsl"

layout(local_size_x = SURVEY_GROUP_SIZE) in;
#include "render/accumulator.glsl"

void main() {
    uint index = subset_index(group_number() * SURVEY_GROUP_SIZE + gl_LocalInvocationID.x);
    Note note = note_of(min(index, chunk.count - 1u));
    uvec2 cell = uvec2(ivec2(floor(note.place))), size = uvec2(weave.cells);
    uvec4 counts = uvec4(ivec4(note.sums * SURVEY_LEVELS + .5));
    uint texel = cell.y * size.x + cell.x;
    if (index < chunk.count && cell.x < size.x && cell.y < size.y)
        add_to_accumulator(texel, counts);
}
