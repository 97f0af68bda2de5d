#include "lib/camera.h"

// Screen position and depth. The position means nothing at a depth under the nearest.
vec3 project(vec3 position) {
    vec4 seen = camera.to_screen * vec4(position, 1);
    return vec3(seen.xy / max(seen.w, NEAREST_DEPTH), seen.w);
}

// The world vector that spans `offset` on the screen at `depth`.
vec3 across_view(vec2 offset, float depth) {
    return (camera.right.xyz * offset.x + camera.up.xyz * offset.y) * depth;
}
