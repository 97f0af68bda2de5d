#include "shape/helper/models/builtin.h"

#include "shape/helper/models/primitives.h"

#define TURN (2 * GLM_PIf)

static mat4s moved(mat4s place, float x, float y, float z) {
    return glms_translate(place, (vec3s){{x, y, z}});
}

// Tips the top toward the viewer, then leans it to the left. Radians.
static mat4s posed(float tip, float lean) {
    return glms_rotate_x(glms_rotate_z(GLMS_MAT4_IDENTITY, lean), tip);
}

static SurfacePoint globe_point(float u, float v, const void *context G_GNUC_UNUSED) {
    vec3s point = sphere_point(u, v);
    float height = fractal_noise(glms_vec3_adds(glms_vec3_scale(point, 1.7f), 3.1f), 6) - 0.08f;
    vec3s sea = GRADIENT(-height * 2.2f, 0x3fd6d0, 0x1785d6, 0x1456b8, 0x123c96);
    vec3s land =
        GRADIENT(height * 1.3f, 0xe6d592, 0x4fb552, 0x2c8a48, 0xb0974f, 0x9a6a44, 0xffffff);
    vec3s colour = glms_vec3_lerp(sea, land, glm_smoothstep(-0.012f, 0.012f, height));
    float ice = glm_smoothstep(0.92f, 0.95f, fabsf(point.y) + 0.09f * height);
    return (SurfacePoint){glms_vec3_scale(point, 1 + 0.05f * fmaxf(height, 0)),
                          glms_vec3_lerp(colour, rgb(0xf2f8ff), ice)};
}

static SurfacePoint hoop_point(float u, float v, const void *context) {
    float reach = *(const float *)context + 0.018f * cosf(TURN * v);
    return (SurfacePoint){
        {{reach * sinf(TURN * u), 0.018f * sinf(TURN * v), reach * cosf(TURN * u)}}, rgb(0xffc561)};
}

static void build_globe(Mesh *mesh) {
    mat4s axis = posed(0.3f, -0.41f);
    primitive_surface(mesh, axis, (Size){400, 200}, globe_point, NULL);
    primitive_surface(mesh, axis, (Size){128, 12}, hoop_point, &(float){1.3f});
    primitive_surface(mesh, posed(-0.35f, 0.45f), (Size){128, 12}, hoop_point, &(float){1.55f});
}

static vec3s knot_centre(float u) {
    float reach = 2 + 0.95f * cosf(5 * TURN * u);
    return (vec3s){
        {reach * sinf(2 * TURN * u), reach * cosf(2 * TURN * u), 0.95f * sinf(5 * TURN * u)}};
}

static SurfacePoint knot_point(float u, float v, const void *context G_GNUC_UNUSED) {
    vec3s centre = knot_centre(u);
    vec3s tangent =
        glms_vec3_normalize(glms_vec3_sub(knot_centre(u + 1e-3f), knot_centre(u - 1e-3f)));
    vec3s core = {
        {2 * sinf(2 * TURN * u), 2 * cosf(2 * TURN * u), 0}}; // of the torus it winds round
    vec3s side = glms_vec3_crossn(tangent, glms_vec3_sub(centre, core)),
          up = glms_vec3_cross(side, tangent);
    float radius = 0.38f + 0.03f * cosf(6 * TURN * v);
    centre = glms_vec3_muladds(side, radius * cosf(TURN * v), centre);
    return (SurfacePoint){
        glms_vec3_muladds(up, radius * sinf(TURN * v), centre),
        GRADIENT(u, 0xff4f81, 0xff9a3c, 0xffe066, 0x35e0b0, 0x2f9bff, 0x9b5cff, 0xff4f81)};
}

// A joint that turns about Z by `bend`, and the limb that rises from it. Returns the limb's end.
static mat4s add_limb(Mesh *mesh, mat4s joint, float bend, float length, float girth) {
    mat4s axle = glms_rotate_x(joint, TURN / 4), limb = glms_rotate_z(joint, bend);
    primitive_block(mesh, axle, (vec3s){{1.45f * girth, 1.25f * girth, 1.45f * girth}}, CYLINDER,
                    rgb(0x566275));
    primitive_block(mesh, axle, (vec3s){{0.8f * girth, 1.45f * girth, 0.8f * girth}}, CYLINDER,
                    rgb(0x52e0ff));
    primitive_block(mesh, moved(limb, 0, length / 2, 0), (vec3s){{girth, length / 2, girth}}, BRICK,
                    rgb(0xff8a1e));
    return moved(limb, 0, length, 0);
}

static void build_arm(Mesh *mesh) {
    mat4s base = glms_rotate_y(posed(0.22f, 0), -0.35f);
    primitive_block(mesh, base, (vec3s){{0.75f, 0.08f, 0.75f}}, CYLINDER, rgb(0x566275));
    primitive_block(mesh, moved(base, 0, 0.28f, 0), (vec3s){{0.45f, 0.24f, 0.45f}}, CYLINDER,
                    rgb(0xe9edf2));
    mat4s end = add_limb(mesh, moved(base, 0, 0.7f, 0), 0.35f, 1.55f, 0.21f);
    end = add_limb(mesh, end, -1.75f, 1.6f, 0.17f);
    end = add_limb(mesh, end, -0.95f, 0.6f, 0.12f);
    primitive_block(mesh, end, (vec3s){{0.26f, 0.07f, 0.14f}}, BRICK, rgb(0xe9edf2));
    for (int side = -1; side <= 1; side += 2) {
        mat4s finger = add_limb(mesh, moved(end, 0.2f * (float)side, 0.06f, 0), -0.5f * (float)side,
                                0.34f, 0.045f);
        add_limb(mesh, finger, 0.8f * (float)side, 0.34f, 0.04f);
    }
    primitive_block(mesh, moved(end, 0, 0.56f, 0), glms_vec3_broadcast(0.25f), BALL, rgb(0xff4f81));
}

typedef struct {
    float length, rise; // the angle at which it leaves the centre
} Petal;

static SurfacePoint petal_point(float u, float v, const void *context) {
    const Petal *petal = context;
    float across = 2 * u - 1;
    float width = 0.3f * powf(fmaxf(sinf(GLM_PIf * powf(v, 1.25f)), 0), 0.8f);
    float angle = petal->rise + 0.55f * v, cup = 0.55f * width * across * across;
    vec3s point = {{width * across, v * sinf(angle) + cup * cosf(angle),
                    0.1f + v * cosf(angle) - cup * sinf(angle)}};
    float blush = v * v + 0.25f * across * across * v + 0.04f * cosf(22 * across);
    return (SurfacePoint){glms_vec3_scale(point, petal->length),
                          GRADIENT(blush, 0xfff1b8, 0xffe3ee, 0xff9cc6, 0xff5aa0, 0xe62e8a)};
}

static void build_lotus(Mesh *mesh) {
    enum { PETALS = 34, STAMENS = 21 };
    static const float GOLDEN_ANGLE = 2.39996f;
    mat4s pose = posed(0.75f, 0);
    for (int i = 0; i < PETALS; i++) {
        float outward = (float)i / (PETALS - 1);
        Petal petal = {0.95f + 0.65f * outward, 0.48f - 0.9f * outward};
        primitive_surface(mesh, glms_rotate_y(pose, GOLDEN_ANGLE * (float)i), (Size){28, 28},
                          petal_point, &petal);
    }
    primitive_block(mesh, moved(pose, 0, 0.25f, 0), (vec3s){{0.17f, 0.17f, 0.17f}}, CYLINDER,
                    rgb(0xd9e04a));
    for (int i = 0; i < STAMENS; i++) {
        mat4s stamen = glms_rotate_x(glms_rotate_y(pose, TURN * (float)i / STAMENS), 0.55f);
        primitive_block(mesh, moved(stamen, 0, 0.38f, 0), (vec3s){{0.02f, 0.17f, 0.02f}}, BALL,
                        rgb(0xffb81e));
    }
}

// A circle that grows as it sweeps a logarithmic spiral.
static SurfacePoint shell_point(float u, float v, const void *context G_GNUC_UNUSED) {
    float back = 4 * TURN * (1 - u) * (1 - u); // the angle behind the mouth
    float size = expf(-0.135f * back), around = TURN * v;
    float rib = cosf(26 * back + 2.5f * cosf(around));
    float girth = 0.44f + 0.012f * rib, reach = size * (1 + girth * cosf(around));
    float stripe = sinf(9 * back + 3 * cosf(around) + 0.6f * sinf(5 * around));
    vec3s ground = GRADIENT(back / (2.5f * TURN), 0xfff0d8, 0xffd9a8, 0x9fe8dc, 0x58b8f0);
    return (SurfacePoint){
        {{reach * sinf(back), -reach * cosf(back), size * girth * sinf(around)}},
        glms_vec3_lerp(ground, rgb(0xe0561f), 0.85f * size * glm_smoothstep(-0.1f, 0.6f, stripe))};
}

static SurfacePoint planet_point(float u, float v, const void *context G_GNUC_UNUSED) {
    vec3s point = sphere_point(u, v);
    float latitude = point.y + 0.03f * fractal_noise(glms_vec3_scale(point, 5), 3);
    float band = fractal_noise((vec3s){{5 * latitude, 0.5f, 0.5f}}, 4);
    point.y *= 0.93f;
    return (SurfacePoint){point,
                          GRADIENT(0.5f + 0.8f * band, 0xb5532e, 0xee9a4d, 0xffdca0, 0xfff4dc)};
}

// `context` is the inner and the outer radius.
static SurfacePoint ring_point(float u, float v, const void *context) {
    const float *radii = context;
    float reach = glm_lerp(radii[0], radii[1], v);
    float band = fractal_noise((vec3s){{9 * reach, 3.5f, 0.5f}}, 4);
    return (SurfacePoint){{{reach * sinf(TURN * u), 0, reach * cosf(TURN * u)}},
                          GRADIENT(0.55f + 0.8f * band, 0x5b4a9c, 0xb58fc4, 0xf5cfae, 0xfff3dd)};
}

static void build_planet(Mesh *mesh) {
    static const float rings[][2] = {{1.25f, 1.82f}, {1.9f, 2.18f}, {2.23f, 2.3f}};
    mat4s pose = posed(0.38f, 0.3f);
    primitive_surface(mesh, pose, (Size){160, 200}, planet_point, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(rings); i++)
        primitive_surface(mesh, pose, (Size){160, 64}, ring_point, rings[i]);
}

void builtin_build(Builtin builtin, Mesh *mesh) {
    switch (builtin) {
    case BUILTIN_GLOBE: build_globe(mesh); break;
    case BUILTIN_KNOT:
        primitive_surface(mesh, posed(-0.3f, 0), (Size){900, 60}, knot_point, NULL);
        break;
    case BUILTIN_ARM: build_arm(mesh); break;
    case BUILTIN_LOTUS: build_lotus(mesh); break;
    case BUILTIN_SHELL:
        primitive_surface(mesh, glms_rotate_y(posed(0, 0.5f), 0.45f), (Size){1400, 48}, shell_point,
                          NULL);
        break;
    case BUILTIN_PLANET: build_planet(mesh); break;
    case BUILTIN_NAME:
    case BUILTIN_COUNT: break;
    }
}
