// Where the fluid carries things. Each corner of the grid has a velocity and half an acceleration,
// so that a single fetch gives a second-order path. A `spot` runs from 0 to 1 across the tank.

uniform sampler2D motion;

vec4 motion_at(vec2 spot) {
    vec2 size = vec2(textureSize(motion, 0));
    return textureLod(motion, (spot * (size - 1.) + .5) / size, 0.);
}

// Where the fluid that is now at `spot` will be after `seconds`, which may be negative.
vec2 carry(vec2 spot, float seconds) {
    vec4 path = motion_at(spot);
    return clamp(spot + (path.xy + path.zw * seconds) * seconds, 0., 1.);
}
