// Sends each triangle to its slice.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
flat in int slice[];
flat out int pass_slice;

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_Layer = pass_slice = slice[0];
        EmitVertex();
    }
}
