// Tries a user's field at scattered places and times in the view: red is 1 where it gives no
// number.
#include "lib/hash.glsl"

vec3 field(vec3 position, float time);

vec4 pixel(ivec2 at) {
    vec3 position = (random3(hash(uint(at.x + (at.y << 8)))) * 2. - 1.) * vec3(1.75, 1, 1);
    vec3 velocity = field(position, float(at.y) * .37);
    // By its bits, since a compiler may assume that there is no NaN.
    bool is_number = all(lessThan(floatBitsToUint(velocity) & 0x7fffffffu, uvec3(0x7f800000u)));
    return vec4(is_number ? 0. : 1.);
}
