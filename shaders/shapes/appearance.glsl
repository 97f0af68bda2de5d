// The colour and opacity that a site gives its particles, also part way through a morph.
#include "lib/colour.glsl"
#include "shapes/depth.glsl"
#include "shapes/homes.glsl"
#include "sim/palette.glsl"

#ifndef MORPHS // a constant where branches cost as much as taking them
#define MORPHS true
#endif

// Nearness of the model's front, and the ambient light that reaches it.
uniform sampler2D model_front;

// For each particle, the roots of its colour and opacity when the morph began.
uniform sampler2D memory;

// The share of a morph that passes between its first particle's start and its last's.
const float STAGGER = .35;

// A morph sweeps across the new shape from the left. `chance`, from 0 to 1, frays its front.
float delay_of(vec3 home, float chance) {
    float sweep = dot(home.xy * placing.to_box, vec2(.42, -.08)) + .5;
    return STAGGER * mix(sweep, chance, .22);
}

// A particle's own progress, from 0 to 1.
float progress_at(float morph, float delay) {
    return MORPHS ? clamp((morph - delay) / (.99 - STAGGER), 0., 1.) : 1.;
}

// 0 at both ends of a morph, and 1 in its middle.
float lift_at(float progress) {
    return 4. * progress * (1. - progress);
}

float luminance_of(vec3 colour) {
    return dot(colour, vec3(.2126, .7152, .0722));
}

// Takes a colour that would vanish away from the background's, as far as the site depends on that.
// It keeps its hue.
vec3 stand_out(Site site, vec3 colour) {
    vec3 background = shapes.background.rgb;
    float own = luminance_of(colour), behind = luminance_of(background);
    vec3 hue_apart = (colour - own - background + behind) * vec3(.7, .7, .3);
    float apart = length(vec4(sqrt(own + .02) - sqrt(behind + .02), hue_apart));
    float exposure = takes_palette(site) ? 1. : site.exposure;
    float need = shapes.background.w * (1. - smoothstep(.11, .2, apart));

    vec3 hue = (colour + .004) / (brightest(colour) + .004);
    float vivid = luminance_of(hue), lighter = behind + .75 * exposure * max(vivid, .6);
    vec3 lifted = lighter < vivid ? hue * (lighter / vivid)
                                  : mix(hue, vec3(1), min((lighter - vivid) / (1.001 - vivid), 1.));
    vec3 lowered = colour * (1. - .97 * sqrt(exposure));
    return mix(colour, behind < .25 ? max(colour, lifted) : lowered, exposure > 0. ? need : 0.);
}

vec3 own_colour(Site site) {
    if (!takes_palette(site)) return site.colour.rgb;
    vec2 sweep = FORM == SHAPE_FLAT ? vec2(.36, .04) : vec2(-.1, .33);
    return mix(palette_at(.55 + dot(sweep, site.place.xy * placing.to_box)), vec3(1), shapes.tint);
}

vec3 lit(Site site, vec3 colour, float ambient) {
    if (FORM == SHAPE_CLOUD) return colour * mix(.35, 1., ambient);
    vec3 to_eye = shapes.back.xyz * shapes.back.w - site.position;
    vec3 normal = faceforward(site.normal, -to_eye, site.normal);
    float facing = max(dot(normal, shapes.back.xyz), 0.),
          edge = (1. - facing) * (1. - facing) * (1. - facing);
    float key = max(dot(normal, shapes.light.xyz) * .8 + .2, 0.);
    float gleam = exp2(70. * dot(normal, shapes.halfway.xyz) - 70.);
    vec3 fill = vec3(.1, .12, .19) * (1. + .4 * normal.y) + .24 * facing * facing;
    vec3 shaded = colour * (fill * ambient + key * key * .85 * mix(.3, 1., ambient));
    return min(shaded + ((.22 + placing.grain * gleam) * gleam +
                         edge * (colour * .4 + vec3(.03, .05, .1))) *
                            ambient,
               1.);
}

// Paint is opaque from one layer up, so only what is wholly opaque may use them all.
float opacity_of(Site site) {
    return mix(site.colour.a / shapes.resting_layers, 1., smoothstep(.92, 1., site.colour.a));
}

vec4 at_rest(Site site) {
    vec3 colour = own_colour(site);
#ifdef RECORDS
    return vec4(colour, site.colour.a);
#else
    if (FORM == SHAPE_FLAT) return vec4(stand_out(site, colour), opacity_of(site));
    vec3 mapped = in_depth_map(site.position);
    vec2 front = textureLod(model_front, mapped.xy, 0.).xy;
    float hidden = smoothstep(2., 6., front.x - mapped.z);
    // Paints mix by their opacities, so glass needs more of it to tint what is behind.
    float alpha = site.colour.a;
    float opacity = front.x > 0. ? min(alpha / (1.001 - alpha), 1.) : opacity_of(site);
    return vec4(lit(site, colour, front.y), opacity * (1. - hidden) * facing_of(site));
#endif
}

// Off the shape, a particle is out of its shade and catches the light.
vec3 airborne(vec3 colour) {
    return colour / (.8 * brightest(colour) + .2);
}

vec4 appearance_of(Site home, uint index) {
    vec4 appearance = at_rest(home);
    appearance.a *= shapes.resting_opacity;
    if (!MORPHS || shapes.morph >= 1.) return appearance;
    float progress = progress_at(shapes.morph, delay_of(home.place, .5));
    vec4 roots = texelFetch(
        memory, texel_of_entry(assigned(assign.memory_start, assign.memory_step, index).x), 0);
    appearance = mix(roots * roots * vec4(1, 1, 1, shapes.memory_opacity), appearance,
                     smoothstep(.15, .85, progress));
    return mix(appearance, vec4(airborne(appearance.rgb), shapes.dust_opacity),
               smoothstep(0., .8, lift_at(progress)));
}
