// A video's two latest frames, top row first.

uniform sampler2D picture, earlier_picture;

// From 0, for noise or less, to 1, where something has plainly moved.
float change_at(vec2 spot) {
    vec4 now = textureLod(picture, spot, 0.), before = textureLod(earlier_picture, spot, 0.);
    return smoothstep(.05, .2, distance(sqrt(now.rgb * now.a), sqrt(before.rgb * before.a)));
}
