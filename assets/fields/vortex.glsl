// A smoke ring that rolls about its own core, with a ripple running around it.
vec3 field(vec3 p, float t) {
    float radius = max(length(p.xz), 0.001);
    vec3 outward = vec3(p.x, 0, p.z) / radius, around = vec3(-p.z, 0, p.x) / radius;
    float ripple = 0.08 * sin(5.0 * atan(p.z, p.x) + 0.5 * t);
    vec2 from_core = vec2(radius - 0.75, p.y - ripple);
    vec2 roll = vec2(from_core.y, -from_core.x) * 0.22 / (dot(from_core, from_core) + 0.08);
    return outward * roll.x + vec3(0, roll.y, 0) + around * 0.18;
}
