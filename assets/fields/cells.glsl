// The Arnold-Beltrami-Childress flow: a lattice of twisting tubes, free of divergence.
vec3 field(vec3 p, float t) {
    vec3 q = p * 4.0 + 0.15 * t;
    vec3 weights = vec3(1.0, 0.8, 0.6);
    return 0.16 * (weights * sin(q.zxy) + weights.zxy * cos(q.yzx));
}
