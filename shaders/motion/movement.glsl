// Movement before the camera, as the air and the fluid meet it. A `spot` runs from 0 to 1 across
// the frame, from its bottom left.

uniform sampler2D movement;

// In short sides a second. Slower movement has ever less hold.
const float FIRM_SPEED = .12;

// Per second: how fast firm movement brings what it passes through to its own velocity.
const float GRIP = 12.;

// In xy its velocity, in short sides a second, in a frame of `extent` short sides. In z how firmly
// it holds, from 0 to 1.
vec3 movement_at(vec2 spot, vec2 extent) {
    vec2 velocity = textureLod(movement, spot, 0.).xy * extent;
    if (spot != clamp(spot, 0., 1.)) velocity = vec2(0);
    return vec3(velocity, smoothstep(0., FIRM_SPEED, length(velocity)));
}
