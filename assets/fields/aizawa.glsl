// The Aizawa attractor: a spinning apple with a stem of flow through its core.
vec3 field(vec3 p, float t) {
    const float size = 0.62, tempo = 0.45;
    vec3 q = p.xzy / size + vec3(0, 0, 0.7); // its own axis is Z
    float radius2 = dot(q.xy, q.xy);
    vec3 change = vec3((q.z - 0.7) * q.x - 3.5 * q.y, 3.5 * q.x + (q.z - 0.7) * q.y,
                       0.6 + 0.95 * q.z - q.z * q.z * q.z / 3.0 - radius2 * (1.0 + 0.25 * q.z) +
                           0.1 * q.z * q.x * q.x * q.x);
    return change.xzy * size * tempo;
}
