// Viscosity along one AXIS, as a convolution with the heat kernel: stable at any step.
#include "fluid/grid.glsl"
#include "fluid/params.h"

uniform sampler2D velocity;

// Beyond a wall the velocity mirrors about the wall's own, so the fluid sticks to it.
float face(ivec2 at, int component) {
    bool crosses = component == AXIS; // then faces lie on the walls, else half a cell inside
    int index = at[AXIS], gap = crosses ? 0 : 1, last = cells_of(velocity)[AXIS] - gap;
    at[AXIS] = min(max(index, -gap - index), 2 * last + gap - index);
    float value = texelFetch(velocity, at, 0)[component];
    float wall = AXIS == 1 && !crosses && index > last ? diffusion.lid_speed : 0.;
    return at[AXIS] == index ? value : 2. * wall - value;
}

vec4 pixel(ivec2 at) {
    ivec2 cells = cells_of(velocity);
    vec2 sum = vec2(0);
    for (int i = -diffusion.reach; i <= diffusion.reach; i++) {
        ivec2 offset = ivec2(1 - AXIS, AXIS) * i;
        sum += diffusion.weights[abs(i)].x *
               vec2(face(x_face(at, cells) + offset, 0), face(y_face(at, cells) + offset, 1));
    }
    return vec4(within_walls(sum, at, cells), 0, 0);
}
