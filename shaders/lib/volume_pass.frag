// A volume pass as a fragment shader.
#include BODY

flat in int pass_slice;
out vec4 pass_result;

void main() {
    pass_result = voxel(ivec3(gl_FragCoord.xy, pass_slice));
}
