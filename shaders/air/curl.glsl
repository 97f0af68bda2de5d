// The vorticity at each cell's centre, times a cell's side, and in w its length.
uniform sampler3D current;

vec3 slope(ivec3 at, ivec3 along) {
    return .5 * (texelFetch(current, min(at + along, textureSize(current, 0) - 1), 0).xyz -
                 texelFetch(current, max(at - along, 0), 0).xyz);
}

vec4 voxel(ivec3 at) {
    vec3 x = slope(at, ivec3(1, 0, 0)), y = slope(at, ivec3(0, 1, 0)),
         z = slope(at, ivec3(0, 0, 1));
    vec3 curl = vec3(y.z - z.y, z.x - x.z, x.y - y.x);
    return vec4(curl, length(curl));
}
