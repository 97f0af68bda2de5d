// One plain Jacobi sweep, a cell to a texel: the usual pressure solver of fluid demos.

uniform sampler2D source, pressure;

float pressure_at(ivec2 at) {
    return texelFetch(pressure, clamp(at, ivec2(0), textureSize(pressure, 0) - 1), 0).x;
}

vec4 pixel(ivec2 at) {
    return vec4(.25 * (texelFetch(source, at, 0).x + pressure_at(at + ivec2(1, 0)) +
                       pressure_at(at - ivec2(1, 0)) + pressure_at(at + ivec2(0, 1)) +
                       pressure_at(at - ivec2(0, 1))));
}
