// The pyramid's finest level.

uniform sampler2D earlier, later;

vec4 pixel(ivec2 at) {
    return vec4(texelFetch(earlier, at, 0).x, texelFetch(later, at, 0).x, 0, 0);
}
