// A round Gaussian brush, integrated along its stroke: cutting a stroke into pieces changes
// nothing.
#include "fluid/level.glsl"
#include "fluid/params.h"
#include "lib/gaussian.glsl"

// The dye is narrower than the push, which wraps it in the two eddies of its wake.
const float DYE_WIDTH = .6;

bool is_near_stroke(int stroke, vec2 point) {
    vec4 ends = fluid.stroke_ends[stroke];
    vec2 beyond = abs(point - .5 * (ends.xy + ends.zw)) - .5 * abs(ends.zw - ends.xy);
    return max(beyond.x, beyond.y) < FLUID_BRUSH_REACH * fluid.stroke_brushes[stroke].x;
}

struct Touch {
    float cover;    // 1 on the line that the brush has fully passed over
    vec2 offset;    // from where the stroke begins, in radii
    float aside;    // radii to the left of it
    vec2 direction; // zero if it has no length
};

Touch touch_of(int stroke, vec2 point, float radius) {
    vec4 ends = fluid.stroke_ends[stroke];
    vec2 way = (ends.zw - ends.xy) / radius, offset = (point - ends.xy) / radius;
    float span = length(way);
    vec2 direction = way / max(span, 1e-12);
    float along = dot(offset, direction), aside = dot(offset, vec2(-direction.y, direction.x));
    float cover = exp(-aside * aside) * (share_below(along) - share_below(along - span));
    return Touch(cover, offset, aside, direction);
}

// The velocity that the strokes add at a point of the tank.
vec2 push(vec2 point) {
    vec2 sum = vec2(0);
    for (int i = 0; i < fluid.stroke_count; i++) {
        if (!is_near_stroke(i, point)) continue;
        Touch touch = touch_of(i, point, fluid.stroke_brushes[i].x);
        sum += touch.direction * touch.cover * fluid.stroke_brushes[i].y;
    }
    return sum;
}

// The brush is loaded with two colours and has bristles, whose lines the flow draws out into silk.
vec3 load_of(int stroke, float aside) {
    float bristles = sin(aside * 9.) * .5 + sin(aside * 15.7 + 1.) * .3 + sin(aside * 24.1) * .2;
    bristles *= smoothstep(.012, .04, fluid.stroke_brushes[stroke].x); // too fine for any frame
    float side = smoothstep(-1., 1., aside + .5 * bristles);
    return mix(fluid.stroke_rights[stroke].rgb, fluid.stroke_lefts[stroke].rgb, side) *
           exp2(1.3 * bristles - .3);
}

// The dye at a point of the tank, once the strokes have painted over it.
vec4 paint(vec4 dye, vec2 point) {
    for (int i = 0; i < fluid.stroke_count; i++) {
        if (!is_near_stroke(i, point)) continue;
        vec4 brush = fluid.stroke_brushes[i];
        Touch touch = touch_of(i, point, brush.x * DYE_WIDTH);
        float reach = length(touch.offset), spot = brush.w * exp(-reach * reach),
              cover = touch.cover + spot;
        float aside = mix(touch.aside, reach - .8, spot / max(cover, 1e-20));
        dye = mix(fresh_dye(load_of(i, aside)), dye, exp(-brush.z * cover));
    }
    return dye;
}
