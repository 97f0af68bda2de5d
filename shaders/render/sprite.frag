flat in vec4 light;
flat in vec3 disc;
#if defined(STREAKS) || defined(STROKES)
flat in vec2 half_streak;
#endif
out vec4 added;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
#if defined(STREAKS) || defined(STROKES)
    offset -= half_streak *
              clamp(dot(offset, half_streak) / (dot(half_streak, half_streak) + 1e-6), -1., 1.);
#endif
    added = light * max(1. - dot(offset, offset) * disc.z, 0.);
}
