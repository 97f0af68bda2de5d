// The Lorenz attractor, turned so that both wings face the camera.
vec3 field(vec3 p, float t) {
    const float size = 0.04, tempo = 0.16;
    const mat3 axes = mat3(0.64, 0.77, 0, 0, 0, 1, 0.77, -0.64, 0); // right, up, toward the camera
    vec3 q = axes * p / size + vec3(0, 0, 25);
    vec3 change = vec3(10.0 * (q.y - q.x), q.x * (28.0 - q.z) - q.y, q.x * q.y - 8.0 / 3.0 * q.z);
    return change * axes * size * tempo;
}
