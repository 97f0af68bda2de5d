#include "content/solid_file.h"

#include "base/file_guard.h"

#include <cglm/cglm.h>

// As shaders/render/solid.vert reads it.
typedef struct {
    vec4 position, normal;
} SolidVertex;

static void drop_mesh(SolidFile *file, Gpu *gpu) {
    texture_destroy(gpu, &file->vertices);
    buffer_destroy(gpu, &file->buffer);
}

void solid_file_destroy(SolidFile *file, Gpu *gpu) {
    fetch_drop(&file->fetch);
    drop_mesh(file, gpu);
}

static void upload(SolidFile *file, Gpu *gpu, Solid solid) {
    size_t count = 3 * (size_t)solid.count;
    g_autofree SolidVertex *vertices = g_new0(SolidVertex, count);
    for (size_t i = 0; i < count; i++) {
        vec3 *corners = solid.triangles[i / 3], edges[2];
        for (int edge = 0; edge < 2; edge++)
            glm_vec3_sub(corners[edge + 1], corners[0], edges[edge]);
        glm_vec3_crossn(edges[0], edges[1], vertices[i].normal);
        glm_vec3_copy(corners[i % 3], vertices[i].position);
    }
    drop_mesh(file, gpu);
    file->buffer = buffer_create(gpu, count * sizeof *vertices, vertices);
    file->vertices = texture_of_buffer(&file->buffer, GL_RGBA32F);
    file->vertex_count = count;
}

void solid_file_follow(SolidFile *file, const ContentHost *host) {
    const char *path = host->settings->solid == SOLID_MESH ? host->settings->solid_file : "";
    if (g_str_equal(path, file->path)) return;
    g_strlcpy(file->path, path, sizeof file->path);
    fetch_drop(&file->fetch);
    file->is_awaited = *path;
    file->has_failed = false;
    if (*path) file_guard_protect(path, NULL);
}

void solid_file_drop_unneeded(SolidFile *file, Gpu *gpu) {
    if (!*file->path && file->buffer.id) drop_mesh(file, gpu);
}

Fetch *solid_file_fetch(SolidFile *file) {
    if (file->is_awaited && !file->fetch.load && !file->fetch.is_ready)
        file->fetch.load = load_solid(file->path);
    return &file->fetch;
}

bool solid_file_fail(SolidFile *file, const char *path) {
    if (!file->is_awaited || !g_str_equal(path, file->path)) return false;
    fetch_drop(&file->fetch);
    file->is_awaited = false;
    return file->has_failed = true;
}

void solid_file_collect(SolidFile *file, const ContentHost *host) {
    fetch_report(&file->fetch, host, file->path);
    upload(file, host->gpu, file->fetch.loaded.solid);
    fetch_drop(&file->fetch);
    file->is_awaited = false;
}
