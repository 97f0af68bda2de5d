// An image pass for the weave's first step: the mean of the 3x3 pixels that lie within its reach.
#include "render/film.glsl"

// Of three pixels side by side, where the thread passes `off` from the middle one. They sum to 1,
// since blocks that were uneven along the thread would beat against its dots.
vec3 shares(Reach reach, float off, float farthest) {
    vec3 shares = clamp(reach.across - abs(vec3(-1, 0, 1) - off) * reach.cosine, 0., 1.);
    shares.x *= farthest;
    return shares / (shares.x + shares.y + shares.z);
}

vec4 opposites(ivec2 at, ivec2 offset) {
    return film_texel(at + offset) + film_texel(at - offset);
}

vec4 pixel(ivec2 at) {
    Reach reach = reach_at(at);
    at = max(min(at, ivec2(film.size) - 2), 1); // the border repeats its neighbours
    ivec2 leaning = reach.slope < 0. ? -reach.aside : reach.aside;
    vec3 here = shares(reach, 0., 1.), next = shares(reach, abs(reach.slope), float(SQUARE));
    vec4 middle = film_texel(at) * here.y + opposites(at, leaning) * here.z;
    vec4 ends = opposites(at, reach.ahead) * next.y + opposites(at, reach.ahead + leaning) * next.z;
#if SQUARE // a narrow reach misses these corners
    ends += opposites(at, reach.ahead - leaning) * next.x;
#endif
    float weight = clamp(reach.along * reach.cosine - 1., 0., 1.);
    return min((middle + ends * weight) * (film.scale / (1. + 2. * weight)), 6e4);
}
