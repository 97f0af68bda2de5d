// Sends each point to its slice.
layout(points) in;
layout(points, max_vertices = 1) out;
flat in int slice[];

void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PointSize = 1.;
    gl_Layer = slice[0];
    EmitVertex();
}
