// The survey without atomic adds: each note is a point, one cell wide.
#include "render/survey.glsl"

flat out vec4 sums;

void main() {
    Note note = note_of(subset_index(uint(gl_VertexID)));
    sums = note.sums;
    gl_PointSize = 1.;
    gl_Position = vec4(note.place / weave.cells * 2. - 1., 0, 1);
}
