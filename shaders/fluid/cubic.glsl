// Cubic interpolation from twelve texels that makes no new highs or lows.
//
// The cubic is written as a straight line plus a difference of two fluxes, and it is the fluxes
// that are limited. Clamping the result alone would cut off undershoots, and so make dye from
// nothing.

// What a texel hands on when a row is shifted by `t`, given the rises before and after it.
vec4 flux(vec4 before, vec4 after, float t) {
    vec4 cubic = .5 * t * (1. - t) * mix(before, after, (1. + t) / 3.);
    vec4 a = t * before, b = (1. - t) * after;
    return clamp(cubic, min(max(a, b), 0.), max(min(a, b), 0.));
}

// The cubic through four values less the line through the middle two, at `t` between those.
vec4 bulge(vec4 a, vec4 b, vec4 c, vec4 d, float t) {
    return flux(b - a, c - b, t) - flux(c - b, d - c, t);
}

// `place` is in texels, and whole at their centres.
vec4 limited_cubic(sampler2D field, vec2 place) {
    ivec2 last = textureSize(field, 0) - 1;
    place = clamp(place, vec2(0), vec2(last));
    ivec2 low = ivec2(place), high = min(low + 1, last);
    ivec2 before = max(low - 1, 0), after = min(low + 2, last);
    vec2 t = place - vec2(low);

#define TEXEL(column, row) texelFetch(field, ivec2(column.x, row.y), 0)
    vec4 a = TEXEL(low, low), b = TEXEL(high, low), c = TEXEL(low, high), d = TEXEL(high, high);
    vec4 bottom = mix(a, b, t.x), top = mix(c, d, t.x);
    vec4 left = mix(a, c, t.y), right = mix(b, d, t.y);
    vec4 below = mix(TEXEL(low, before), TEXEL(high, before), t.x);
    vec4 above = mix(TEXEL(low, after), TEXEL(high, after), t.x);
    vec4 far_left = mix(TEXEL(before, low), TEXEL(before, high), t.y);
    vec4 far_right = mix(TEXEL(after, low), TEXEL(after, high), t.y);
#undef TEXEL

    vec4 cubic = mix(bottom, top, t.y) + bulge(far_left, left, right, far_right, t.x) +
                 bulge(below, bottom, top, above, t.y);
    return clamp(cubic, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
}
