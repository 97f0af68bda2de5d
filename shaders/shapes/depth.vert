// Draws sites into the depth map as points, which blending reduces to the nearest.
#include "shapes/depth.glsl"

flat out float nearness;

void main() {
    vec3 site = drawn_site(uint(gl_VertexID));
    nearness = site.z;
    gl_PointSize = 1.;
    gl_Position = vec4(site.xy * 2. - 1., 0, 1);
}
