// A shape as the emitter of the flow. With SHAPE_EMITTER the flow has a shape bound.
#include "lib/colour.glsl"
#include "shapes/sites.glsl"

// `along` runs from 0 to 1 over all the sites.
Site emitting_site(float along, vec2 chance) {
    return site_at(uint(along * float(placing.count)), chance - .5);
}

// The share of its speed that a particle has at `age`. It lingers at first, so the shape reads.
float haste_at(float age) {
#ifdef SHAPE_EMITTER
    return smoothstep(.1, .45, age);
#else
    return 1.;
#endif
}

// Black gives no light, so black artwork takes the palette as letters do.
bool has_colour(Site site) {
    return !takes_palette(site) && !(site.exposure > .9 && brightest(site.colour.rgb) < .08);
}
