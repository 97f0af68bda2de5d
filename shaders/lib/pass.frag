// An image pass as a fragment shader.
#include BODY

out vec4 pass_result;

void main() {
    pass_result = pixel(ivec2(gl_FragCoord.xy));
}
