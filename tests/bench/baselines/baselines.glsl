// The usual ways to move and draw particles in curl noise. baselines.c picks a part with a define.

vec2 clip_of(vec3 position) {
    return position.xy / (6. - position.z) * vec2(1.35, 2.4);
}

#if defined(POINTS_VERTEX)
layout(location = 0) in vec4 position;
layout(location = 0) uniform float width;
out vec3 colour;

void main() {
    gl_Position = vec4(clip_of(position.xyz), 0, 1);
    gl_PointSize = width;
    colour = vec3(position.w, .3, 1. - position.w) * .05;
}
#elif defined(POINTS_FRAGMENT)
in vec3 colour;
out vec4 added;

void main() {
    added = vec4(colour * (1. - distance(gl_PointCoord, vec2(.5))), 1);
}
#else
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer First {
    uvec4 first[];
};
layout(std430, binding = 1) buffer Second {
    vec4 second[];
};
layout(std430, binding = 2) buffer Film {
    uint film[];
};
layout(location = 0) uniform uint count;

uint stir(uint bits) {
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return bits ^ bits >> 15;
}

// Three channels of Perlin noise, and in `slopes` the gradient of each.
vec3 perlin(vec3 at, out mat3 slopes) {
    vec3 inside = fract(at), value = vec3(0);
    vec3 ease = inside * inside * inside * (10. + inside * (6. * inside - 15.));
    vec3 ease_slope = 30. * inside * inside * (1. - inside) * (1. - inside);
    slopes = mat3(0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 side = vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1);
        uvec3 lattice =
            uvec3(ivec3(floor(at) + side)) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
        uvec3 bits = uvec3(stir(lattice.x + lattice.y + lattice.z)) >> uvec3(0, 3, 6);
        mat3 gradients = mat3(bits & 7u, bits >> 9 & 7u, bits >> 18 & 7u) / 3.5 - 1.;
        vec3 share = abs(1. - side - ease), heights = (inside - side) * gradients;
        float weight = share.x * share.y * share.z;
        value += heights * weight;
        slopes += gradients * weight +
                  outerProduct((2. * side - 1.) * ease_slope * share.yzx * share.zxy, heights);
    }
    return value;
}

vec3 curl_noise(vec3 at) {
    mat3 slopes = mat3(0), unused;
#if defined(TEXTBOOK)
    mat3 reach = mat3(.1);
    slopes = transpose(mat3(perlin(at + reach[0], unused) - perlin(at - reach[0], unused),
                            perlin(at + reach[1], unused) - perlin(at - reach[1], unused),
                            perlin(at + reach[2], unused) - perlin(at - reach[2], unused))) /
             .2;
#elif defined(PUBLISHED)
    perlin(at, slopes);
#endif
    return vec3(slopes[2].y - slopes[1].z, slopes[0].z - slopes[2].x, slopes[1].x - slopes[0].y);
}

// The textbook keeps two vec4s. The others keep 21-bit coordinates and a half-float velocity.
void load(uint index, out vec3 position, out vec3 velocity) {
    uvec4 words = first[index];
#ifdef TEXTBOOK
    position = uintBitsToFloat(words.xyz);
    velocity = second[index].xyz;
#else
    position =
        vec3(uvec3(words.x, words.x >> 21 | words.y << 11, words.y >> 10) & 0x1fffffu) / 262144. -
        4.;
    velocity = vec3(unpackHalf2x16(words.z), unpackHalf2x16(words.w).x);
#endif
}

void store(uint index, vec3 position, vec3 velocity) {
#ifdef TEXTBOOK
    first[index] = floatBitsToUint(vec4(position, min(length(velocity), 1.)));
    second[index] = vec4(velocity, 0);
#else
    uvec3 fixed_point = uvec3((position + 4.) * 262144. + .5);
    first[index] =
        uvec4(fixed_point.x | fixed_point.y << 21, fixed_point.y >> 11 | fixed_point.z << 10,
              packHalf2x16(velocity.xy), packHalf2x16(velocity.zz));
#endif
}

void main() {
    uint index = gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * 256u;
    if (index >= count) return;
    vec3 position, velocity = vec3(0);
#ifdef SEEDS
    vec3 chance =
        vec3(stir(3u * index), stir(3u * index + 1u), stir(3u * index + 2u)) / 4294967296.;
    position = normalize(chance - .5) * 2. * pow(float(stir(~index)) / 4294967296., 1. / 3.);
#else
    load(index, position, velocity);
    velocity =
        (velocity + (curl_noise(position) - position * max(length(position) - 2., 0.) * 2.) / 60.) *
        .967;
    position += velocity / 60.;
#endif
    store(index, position, velocity);
#if defined(PUBLISHED) && !defined(SEEDS)
    uvec2 pixel = uvec2(ivec2((clip_of(position) + 1.) * vec2(960, 540)));
    if (pixel.x >= 1920u || pixel.y >= 1080u) return;
    uint pace = uint(min(length(velocity), 1.) * 63.), texel = (pixel.y * 1920u + pixel.x) * 2u;
    atomicAdd(film[texel], pace << 16 | 20u);
    atomicAdd(film[texel + 1u], 64u - pace);
#endif
}
#endif
