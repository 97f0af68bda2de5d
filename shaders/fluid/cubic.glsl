// Cubic interpolation from twelve texels, limited to the range of the nearest four so that it makes
// no new highs or lows. `place` is in texels, and whole at their centres.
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

    // The cubic through four points is the straight line less a share of their curvature.
    vec2 blend = (1. + t) / 3., share = .5 * t * (1. - t);
    vec4 bend_x = mix(far_left - 2. * left + right, left - 2. * right + far_right, blend.x);
    vec4 bend_y = mix(below - 2. * bottom + top, bottom - 2. * top + above, blend.y);
    vec4 cubic = mix(bottom, top, t.y) - share.x * bend_x - share.y * bend_y;
    return clamp(cubic, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
}
