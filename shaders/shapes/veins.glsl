// Thin veins that wind through a shape, along which it smokes most. From 0 to 1.
#include "lib/sine.glsl"

float vein_at(vec3 home) {
    float bend = 2.6 * sine(dot(home, vec3(7, -5, 3))) + 2. * sine(dot(home, vec3(-3, 4, 6)) + 1.);
    float vein = .5 + .5 * sine(dot(home, vec3(11, 13, 9)) + bend);
    return vein * vein;
}
