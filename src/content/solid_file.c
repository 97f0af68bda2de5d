#include "content/solid_file.h"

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
    load_cancel(file->load);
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
}

void solid_file_update(SolidFile *file, const SceneHost *host) {
    const char *path = host->settings->solid == SOLID_MESH ? host->settings->solid_file : "";
    if (!g_str_equal(path, file->path)) {
        g_strlcpy(file->path, path, sizeof file->path);
        load_cancel(file->load);
        file->load = *path ? load_solid(path) : NULL;
        if (!*path) drop_mesh(file, host->gpu);
    }
    if (!file->load || (host->is_live && !load_is_done(file->load))) return;
    Loaded loaded;
    GError *problem = NULL;
    if (load_finish(g_steal_pointer(&file->load), &loaded, &problem))
        upload(file, host->gpu, loaded.solid);
    else
        g_queue_push_tail(host->problems, problem);
    loaded_destroy(&loaded);
}

void solid_file_describe(const SolidFile *file, SceneView *view) {
    if (file->buffer.id) {
        view->style.mesh = &file->vertices;
        view->style.mesh_vertices = file->buffer.bytes / sizeof(SolidVertex);
    }
    if (!file->load) return;
    view->is_changing = true;
    view->loading = file->path;
    view->progress = load_progress(file->load);
}
