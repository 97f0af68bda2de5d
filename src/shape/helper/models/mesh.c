#include "shape/helper/models/mesh.h"

#include "shape/helper/notes.h"
#include "shape/helper/pictures/picture.h"

#include <cglm/vec3.h>

// Finer textures than this hold more than the sites of a surface can show.
enum { LARGEST_TEXTURE = 2048 };

static void free_texture(void *texture) {
    g_free(((Picture *)texture)->pixels);
}

Mesh mesh_create(void) {
    Mesh mesh = {
        .vertices = g_array_new(false, false, sizeof(Vertex)),
        .triangles = g_array_new(false, false, sizeof(Triangle)),
        .textures = g_array_new(false, false, sizeof(Picture)),
    };
    g_array_set_clear_func(mesh.textures, free_texture);
    return mesh;
}

void mesh_destroy(Mesh *mesh) {
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->triangles);
    g_array_unref(mesh->textures);
}

bool mesh_check_size(uint64_t vertices, uint64_t triangles, GError **error) {
    bool is_triangles = triangles > MOST_TRIANGLES;
    if (!is_triangles && vertices <= MOST_VERTICES) return true;
    return error_fail(error,
                      "its %" G_GUINT64_FORMAT " %s are over the limit of %d million; "
                      "decimate it",
                      is_triangles ? triangles : vertices, is_triangles ? "triangles" : "vertices",
                      (is_triangles ? MOST_TRIANGLES : MOST_VERTICES) / 1000000);
}

uint32_t mesh_add_texture(Mesh *mesh, Bytes file, bool keeps_alpha) {
    Picture texture;
    PictureWish wish = {.largest = {LARGEST_TEXTURE, LARGEST_TEXTURE}};
    if (!picture_decode(file, wish, (Progress){0}, &texture, NULL, NULL)) {
        note_warning("a texture cannot be read");
        return 0;
    }
    for (size_t i = 0; !keeps_alpha && i < pixels_in(texture.size); i++)
        texture.pixels[i].alpha = 255;
    mesh->has_colour = true;
    return g_array_append_val(mesh->textures, texture)->len;
}

uint32_t mesh_add_texture_file(Mesh *mesh, const char *model_path, const char *name,
                               bool keeps_alpha) {
    g_autoptr(GMappedFile) file = file_open_linked(model_path, name);
    if (!file) note_warning("the texture %s is missing", name);
    return file ? mesh_add_texture(mesh, file_bytes(file), keeps_alpha) : 0;
}

void vertex_set_normal(Vertex *vertex, vec3 normal) {
    float length = glm_vec3_norm(normal);
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)(isnormal(length) ? normal[axis] / length * 127 : 0);
}

void mesh_stand_up(Mesh *mesh) {
    for (uint32_t i = 0; i < mesh->vertices->len; i++) {
        Vertex *vertex = mesh_vertex(mesh, i), lying = *vertex;
        vertex->position[1] = lying.position[2];
        vertex->position[2] = -lying.position[1];
        vertex->normal[1] = lying.normal[2];
        vertex->normal[2] = (int8_t)-lying.normal[1];
    }
}

double mesh_triangle_area(const Mesh *mesh, const Triangle *triangle) {
    double edges[2][3];
    for (int edge = 0; edge < 2; edge++)
        for (int axis = 0; axis < 3; axis++)
            edges[edge][axis] =
                (double)mesh_vertex(mesh, triangle->corners[edge + 1])->position[axis] -
                mesh_vertex(mesh, triangle->corners[0])->position[axis];
    double *a = edges[0], *b = edges[1];
    double x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2];
    double z = a[0] * b[1] - a[1] * b[0], area = sqrt(x * x + y * y + z * z) / 2;
    return isfinite(area) ? area : 0;
}

static void enclose(vec3 box[2], vec3 point) {
    glm_vec3_minv(box[0], point, box[0]);
    glm_vec3_maxv(box[1], point, box[1]);
}

// Leaves only the triangles that have an area, or the points that are finite.
static void drop_faults(Mesh *mesh) {
    uint32_t kept = 0;
    if (mesh->triangles->len > 0) {
        for (uint32_t i = 0; i < mesh->triangles->len; i++)
            if (mesh_triangle_area(mesh, mesh_triangle(mesh, i)) > 0)
                *mesh_triangle(mesh, kept++) = *mesh_triangle(mesh, i);
        g_array_set_size(mesh->triangles, kept);
        if (kept == 0) g_array_set_size(mesh->vertices, 0);
    } else {
        for (uint32_t i = 0; i < mesh->vertices->len; i++)
            if (glm_vec3_isvalid(mesh_vertex(mesh, i)->position))
                *mesh_vertex(mesh, kept++) = *mesh_vertex(mesh, i);
        g_array_set_size(mesh->vertices, kept);
    }
}

bool mesh_fit(Mesh *mesh, vec3 extent, GError **error) {
    drop_faults(mesh);
    if (mesh->vertices->len == 0)
        return error_fail(error, "the model has no surface and no points; export it again");
    vec3 box[2] = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    for (uint32_t i = 0; i < mesh->triangles->len; i++)
        for (int corner = 0; corner < 3; corner++)
            enclose(box, mesh_vertex(mesh, mesh_triangle(mesh, i)->corners[corner])->position);
    for (uint32_t i = 0; mesh->triangles->len == 0 && i < mesh->vertices->len; i++)
        enclose(box, mesh_vertex(mesh, i)->position);

    double centre[3], half[3], longest = DBL_MIN;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = ((double)box[1][axis] + box[0][axis]) / 2;
        half[axis] = ((double)box[1][axis] - box[0][axis]) / 2;
        longest = fmax(longest, half[axis]);
    }
    for (int axis = 0; axis < 3; axis++) extent[axis] = (float)(half[axis] / longest);
    for (uint32_t i = 0; i < mesh->vertices->len; i++) {
        float *position = mesh_vertex(mesh, i)->position;
        for (int axis = 0; axis < 3; axis++) {
            double fitted = (position[axis] - centre[axis]) / longest;
            position[axis] = (float)CLAMP(fitted, -1, 1);
        }
    }
    return true;
}
