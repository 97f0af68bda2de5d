// sRGB.

vec3 to_srgb(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(max(linear, 1e-6), vec3(1. / 2.4)) - .055,
               step(.0031308, linear));
}

vec3 from_srgb(vec3 encoded) {
    return mix(encoded / 12.92, pow((encoded + .055) / 1.055, vec3(2.4)), step(.04045, encoded));
}

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}
