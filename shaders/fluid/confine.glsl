// Vorticity confinement: a push around each peak of the curl, which keeps eddies tight.

uniform sampler2D curl;

const float FAINT_CURL = .06;

float strength(ivec2 at) {
    return abs(texelFetch(curl, clamp(at, ivec2(0), textureSize(curl, 0) - 1), 0).x);
}

vec4 pixel(ivec2 at) {
    float here = texelFetch(curl, at, 0).x;
    vec2 uphill = vec2(strength(at + ivec2(1, 0)) - strength(at - ivec2(1, 0)),
                       strength(at + ivec2(0, 1)) - strength(at - ivec2(0, 1)));
    // The direction shrinks to nothing on a peak, where it would otherwise be noise.
    uphill /= length(uphill) + .5 * abs(here) + 1e-9;
    // Feeding the faintest curl too would crinkle calm water.
    float share = abs(here) / (abs(here) + FAINT_CURL);
    return vec4(vec2(uphill.y, -uphill.x) * here * share, 0, 0);
}
