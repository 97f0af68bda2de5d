// Updates the particles through transform feedback.
#include "sim/update.glsl"

layout(location = 0) in uvec4 words;
flat out uvec4 next_words;

void main() {
    next_words = updated(words, uint(gl_VertexID));
}
