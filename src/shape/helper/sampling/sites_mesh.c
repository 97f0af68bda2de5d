#include "base/random.h"
#include "shape/helper/sampling/sites.h"

#include <cglm/vec3.h>

static uint16_t pack_normal(const vec3 normal) {
    float sum = fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]);
    if (!isnormal(sum)) return 0x8080;
    float x = normal[0] / sum, y = normal[1] / sum;
    if (normal[2] < 0) {
        float old_x = x;
        x = copysignf(1 - fabsf(y), x);
        y = copysignf(1 - fabsf(old_x), y);
    }
    return (uint16_t)(byte_of(x / 2 + 0.5) | byte_of(y / 2 + 0.5) << 8);
}

static void add_site(const Mesh *mesh, const vec3 position, const vec3 normal, Rgba colour,
                     Shape *shape) {
    shape->places[shape->count] =
        (Place){place_coordinate(position[0]), place_coordinate(position[1]),
                place_coordinate(position[2]), pack_normal(normal)};
    shape->colours[shape->count++] = mesh->has_colour ? colour : (Rgba){.alpha = 255};
}

// Textures repeat, but a coordinate of exactly 1 still means the far edge.
static size_t texel_along(float coordinate, int texels) {
    float wrapped = fabsf(coordinate - 0.5f) <= 0.5f ? coordinate : coordinate - floorf(coordinate);
    return wrapped > 0 ? (size_t)MIN((int)(wrapped * (float)texels), texels - 1) : 0;
}

// A triangle, with the corner that is opposite its shortest side first.
typedef struct {
    Vertex *corners[3];
    vec3 normal;
    const Picture *texture;
} Facet;

static Facet facet_of(const Mesh *mesh, const Triangle *triangle) {
    Vertex *corners[3];
    for (int i = 0; i < 3; i++) corners[i] = mesh_vertex(mesh, triangle->corners[i]);
    float opposite[3];
    int apex = 0;
    for (int i = 0; i < 3; i++) {
        opposite[i] =
            glm_vec3_distance2(corners[(i + 1) % 3]->position, corners[(i + 2) % 3]->position);
        if (opposite[i] < opposite[apex]) apex = i;
    }
    Facet facet = {.corners = {corners[apex], corners[(apex + 1) % 3], corners[(apex + 2) % 3]}};
    vec3 edges[2];
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(corners[i + 1]->position, corners[0]->position, edges[i]);
    glm_vec3_cross(edges[0], edges[1], facet.normal);
    if (triangle->texture)
        facet.texture = &g_array_index(mesh->textures, Picture, triangle->texture - 1);
    return facet;
}

static void add_point_of_facet(const Mesh *mesh, Facet *facet, const vec3 weights, Shape *shape) {
    vec3 position = {0}, normal = {0}, rgb = {0};
    float u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        Vertex *corner = facet->corners[i];
        Rgba colour = corner->colour;
        const int8_t *n = corner->normal;
        glm_vec3_muladds(corner->position, weights[i], position);
        glm_vec3_muladds((vec3){n[0], n[1], n[2]}, weights[i], normal);
        glm_vec3_muladds((vec3){colour.red, colour.green, colour.blue}, weights[i] / 255, rgb);
        u += corner->uv[0] * weights[i];
        v += corner->uv[1] * weights[i];
    }
    if (facet->texture) {
        Size size = facet->texture->size;
        Rgba texel = facet->texture->pixels[texel_along(1 - v, size.height) * (size_t)size.width +
                                            texel_along(u, size.width)];
        if (texel.alpha < 128) return;
        glm_vec3_mul(rgb, (vec3){texel.red, texel.green, texel.blue}, rgb);
        glm_vec3_divs(rgb, 255, rgb);
    }
    add_site(mesh, position, glm_vec3_norm2(normal) > 1 ? normal : facet->normal,
             (Rgba){byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]), 255}, shape);
}

// A golden-ratio lattice, which stays evenly spaced however long and thin the triangle is.
static void sample_triangle(const Mesh *mesh, const Triangle *triangle, uint32_t count,
                            Random *random, Shape *shape) {
    static const uint32_t GOLDEN = 0x9e3779b9;
    Facet facet = facet_of(mesh, triangle);
    double phase = random_between(random, 0, 1);
    uint32_t turn = random_bits(random);
    for (uint32_t i = 0; i < count; i++, turn += GOLDEN) {
        float along = sqrtf((float)((i + phase) / count)), across = (float)turn * 0x1p-32f;
        add_point_of_facet(mesh, &facet, (vec3){1 - along, along * (1 - across), along * across},
                           shape);
    }
}

// The triangles' areas are laid end to end, and each of `count` equal stretches gets one site.
static void sample_surface(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                           Shape *shape) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->triangles->len; i++)
        area += mesh_triangle_area(mesh, mesh_triangle(mesh, i));
    shape->spacing = (float)sqrt(area / count);
    double covered = 0, next_site = random_between(random, 0, 1);
    uint32_t assigned = 0;
    for (uint32_t i = 0; i < mesh->triangles->len; i++) {
        covered += mesh_triangle_area(mesh, mesh_triangle(mesh, i));
        uint32_t first = assigned;
        while (assigned < count && next_site * area < covered * count)
            next_site = ++assigned + random_between(random, 0, 1);
        if (assigned > first)
            sample_triangle(mesh, mesh_triangle(mesh, i), assigned - first, random, shape);
        progress_report_rarely(progress, i, mesh->triangles->len);
    }
}

static void choose_points(const Mesh *mesh, uint32_t count, Random *random, Shape *shape) {
    uint64_t points = mesh->vertices->len;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t first = i * points / count, end = (i + 1) * points / count;
        const Vertex *point =
            mesh_vertex(mesh, (uint32_t)(first + random_bits(random) % (end - first)));
        add_site(mesh, point->position, GLM_VEC3_ZERO, point->colour, shape);
    }
    // Most clouds are scans of a surface, with about the area of half their box. A sparse one
    // is still to be drawn as points.
    static const float WIDEST_SPACING = 0.008f;
    const float *half = shape->extent;
    float area = 4 * (half[0] * half[1] + half[1] * half[2] + half[2] * half[0]);
    shape->spacing = glm_clamp(sqrtf(area / (float)count), 1e-4f, WIDEST_SPACING);
    shape->is_complete = count == points;
}

bool sites_from_mesh(Mesh *mesh, uint32_t most, uint32_t seed, Progress progress, Shape *shape,
                     GError **error) {
    *shape = (Shape){.takes_palette = !mesh->has_colour};
    if (!mesh_fit(mesh, shape->extent, error)) return false;
    shape->form = mesh->triangles->len > 0 ? SHAPE_SURFACE : SHAPE_CLOUD;
    uint32_t count =
        MIN(most, shape->form == SHAPE_SURFACE ? MOST_SURFACE_SITES : mesh->vertices->len);
    shape->places = g_new(Place, count);
    shape->colours = g_new(Rgba, count);
    Random random = {seed};
    if (shape->form == SHAPE_SURFACE) {
        sample_surface(mesh, count, &random, progress_part(progress, 0, 0.7f), shape);
        shape->is_complete = count == MOST_SURFACE_SITES;
    } else {
        choose_points(mesh, count, &random, shape);
    }
    if (shape->count == 0) {
        shape_destroy(shape);
        return error_fail(error, "there is nothing to see: all of it is transparent");
    }
    sites_sort(shape);
    return true;
}
