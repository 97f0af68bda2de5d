// The sites of a shape, as shape/shape.h describes them.
#include "lib/choices.h"
#include "shapes/params.h"

#ifndef FORM // a constant where branches cost as much as taking them
#define FORM placing.form
#endif

uniform sampler2D site_places, site_colours;

struct Site {
    vec3 position;  // in the world
    vec3 place;     // before the shape is turned and moved
    vec3 normal;    // toward its front
    vec4 colour;    // linear, with straight alpha
    float exposure; // how far a flat site depends on the background to be seen, from 0 to 1
    bool is_one_sided;
    ivec2 texel;
};

// Where an entry of a list lies in its texture. Rows are SITES_IN_ROW long.
ivec2 texel_of_entry(uint entry) {
    return ivec2(entry & 2047u, entry >> 11);
}

vec3 unpack_normal(float packed_normal) {
    float bits = packed_normal * 65535., upper = floor((bits + .5) / 256.);
    vec2 folded = vec2(bits - 256. * upper, upper) / 127.5 - 1.;
    float z = 1. - abs(folded.x) - abs(folded.y);
    return normalize(
        vec3(folded + mix(vec2(min(z, 0.)), vec2(max(-z, 0.)), lessThan(folded, vec2(0))), z));
}

vec3 turned(vec3 v, vec4 pose) {
    return vec3(pose.x * v.x + pose.y * v.z, v.y, pose.x * v.z - pose.y * v.x);
}

vec3 posed(vec3 place, vec4 pose) {
    return turned(place, pose) + vec3(pose.zw, 0);
}

// `offset` is a point of the site's patch, from -.5 to .5 each way.
Site site_at(uint number, vec2 offset) {
    ivec2 texel = texel_of_entry(min(number, placing.count - 1u));
    vec4 place = texelFetch(site_places, texel, 0);
    Site site = Site(vec3(0), (place.xyz * 2. - 1.) * placing.scale, vec3(0, 0, 1),
                     texelFetch(site_colours, texel, 0), 0., false, texel);
    offset *= placing.spacing;
    if (FORM == SHAPE_FLAT) {
        float brightness = sqrt(dot(site.colour.rgb, vec3(.21, .72, .07)));
        site.place = vec3(site.place.xy + offset, (brightness - .5) * placing.relief);
        site.exposure = place.w * 257.;
    } else if (FORM == SHAPE_SURFACE) {
        site.normal = unpack_normal(place.w);
        site.is_one_sided = (uint(place.w * 65535. + .5) & 1u) != 0u;
        vec3 along = normalize(cross(site.normal, vec3(.001, 1, .002)));
        site.place += along * offset.x + cross(along, site.normal) * offset.y;
    }
    site.position = posed(site.place, placing.pose);
    site.normal = turned(site.normal, placing.pose);
    return site;
}

// Letters, and models without colours.
bool takes_palette(Site site) {
    return placing.takes_palette != 0 && site.colour.rgb == vec3(0);
}
