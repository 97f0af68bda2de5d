#include "shape/helper/models/primitives.h"

#include "base/random.h"

// Smooth normals, from the grid's own neighbours.
static void set_normals(Vertex *grid, Size cells) {
    int row = cells.width + 1;
    for (int y = 0; y <= cells.height; y++) {
        for (int x = 0; x <= cells.width; x++) {
            Vertex *vertex = &grid[y * row + x];
            vec3 along, up, normal;
            glm_vec3_sub(vertex[x < cells.width].position, vertex[-(x > 0)].position, along);
            glm_vec3_sub(vertex[y < cells.height ? row : 0].position,
                         vertex[y > 0 ? -row : 0].position, up);
            glm_vec3_cross(along, up, normal);
            normal_set(vertex->normal, (double[]){normal[0], normal[1], normal[2]});
        }
    }
}

void primitive_surface(Mesh *mesh, mat4s place, Size cells, SurfaceFunction function,
                       const void *context) {
    uint32_t first = mesh->vertices->len, row = (uint32_t)cells.width + 1;
    for (int y = 0; y <= cells.height; y++) {
        for (int x = 0; x <= cells.width; x++) {
            SurfacePoint point =
                function((float)x / (float)cells.width, (float)y / (float)cells.height, context);
            const float *colour = point.colour.raw;
            Vertex vertex = {
                .colour = {byte_of(colour[0]), byte_of(colour[1]), byte_of(colour[2]), 255}};
            glm_mat4_mulv3(place.raw, point.position.raw, 1, vertex.position);
            uint32_t last = g_array_append_val(mesh->vertices, vertex)->len - 1;
            if (x == 0 || y == 0) continue;
            Face halves[] = {{.corners = {last - row - 1, last - row, last}},
                             {.corners = {last - row - 1, last, last - 1}}};
            g_array_append_vals(mesh->faces, halves, 2);
        }
    }
    set_normals(mesh_vertex(mesh, first), cells);
    mesh->has_colour = true;
}

typedef struct {
    vec3s half, colour;
    Roundness roundness;
} Block;

// The point of a rounded square in the direction `angle`.
static vec2s rounded_square(float angle, float roundness) {
    float x = cosf(angle), y = sinf(angle), power = 2 / roundness;
    float reach = powf(powf(fabsf(x), power) + powf(fabsf(y), power), -1 / power);
    return (vec2s){{x * reach, y * reach}};
}

static SurfacePoint block_point(float u, float v, const void *context) {
    const Block *block = context;
    vec2s plan = rounded_square(2 * GLM_PIf * u, block->roundness.plan);
    vec2s profile = rounded_square(GLM_PIf * (v - 0.5f), block->roundness.profile);
    vec3s unit = {{plan.y * profile.x, profile.y, plan.x * profile.x}};
    return (SurfacePoint){glms_vec3_mul(unit, block->half), block->colour};
}

void primitive_block(Mesh *mesh, mat4s place, vec3s half, Roundness roundness, vec3s colour) {
    primitive_surface(mesh, place, (Size){64, 48}, block_point, &(Block){half, colour, roundness});
}

vec3s sphere_point(float u, float v) {
    float longitude = 2 * GLM_PIf * u, ring = sinf(GLM_PIf * v);
    return (vec3s){{-ring * sinf(longitude), -cosf(GLM_PIf * v), -ring * cosf(longitude)}};
}

static float value_noise(vec3s point) {
    int cell[3];
    float blend[3], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)floorf(point.raw[axis]);
        blend[axis] = glm_smooth(point.raw[axis] - (float)cell[axis]);
    }
    for (int corner = 0; corner < 8; corner++) {
        Random random = {0};
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int side = corner >> axis & 1;
            random.state = random.state << 16 | (uint16_t)(cell[axis] + side);
            weight *= side ? blend[axis] : 1 - blend[axis];
        }
        sum += weight * ((float)random_bits(&random) * 0x1p-31f - 1);
    }
    return sum;
}

float fractal_noise(vec3s point, int octaves) {
    float sum = 0, strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * value_noise(point);
        strength *= 0.52f;
        point = (vec3s){{2.03f * point.y + 5.3f, 2.03f * point.z + 1.7f, 2.03f * point.x + 9.1f}};
    }
    return sum;
}

vec3s rgb(uint32_t hex) {
    return glms_vec3_divs(
        (vec3s){{(float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)}}, 255);
}

vec3s gradient_at(const uint32_t *stops, size_t count, float t) {
    float along = glm_clamp_zo(t) * (float)(count - 1);
    size_t stop = MIN((size_t)along, count - 2);
    return glms_vec3_lerp(rgb(stops[stop]), rgb(stops[stop + 1]), along - (float)stop);
}
