#include "render/solids.h"

#include "render/camera.h"

#include <cglm/cglm.h>

typedef struct {
    vec4 position, normal;
} Vertex;

// Corners of a cube, by the bits of their number: 1 is +X, 2 is +Y, 4 is +Z.
static const char cube[] = "046062137175015054267273023031457476";
static const char tetrahedron[] = "142127174247";

void solids_destroy(Solids *solids, Gpu *gpu) {
    texture_destroy(gpu, &solids->vertices);
    buffer_destroy(gpu, &solids->buffer);
}

static void build(Solids *solids, Gpu *gpu, SolidKind kind) {
    const char *corners = kind == SOLID_TETRAHEDRON ? tetrahedron : cube;
    size_t count = strlen(corners);
    Vertex vertices[sizeof cube] = {0};
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            vertices[i].position[axis] = ((corners[i] - '0') >> axis & 1 ? 1.f : -1.f) / sqrtf(3);
    for (size_t i = 0; i < count; i++) {
        Vertex *face = &vertices[i - i % 3];
        vec3 first, second;
        glm_vec3_sub(face[1].position, face[0].position, first);
        glm_vec3_sub(face[2].position, face[0].position, second);
        glm_vec3_crossn(first, second, vertices[i].normal);
    }
    solids_destroy(solids, gpu);
    solids->kind = kind;
    solids->buffer = buffer_create(gpu, count * sizeof(Vertex), vertices);
    solids->vertices = texture_of_buffer(&solids->buffer, GL_RGBA32F);
}

void solids_draw(Solids *solids, Marks marks, Film *film, const Settings *settings,
                 const DrawStyle *style) {
    const ParticleJob *job = marks.job;
    Gpu *gpu = job->gpu;
    bool is_users = settings->solid == SOLID_MESH && style->mesh;
    if (!is_users && solids->kind != settings->solid) build(solids, gpu, settings->solid);
    size_t vertices = is_users ? style->mesh_vertices : solids->buffer.bytes / sizeof(Vertex);

    size_t stride = particles_stride(job->particles, (size_t)settings->solid_count);
    float drawn = fmaxf((float)groups_for(job->particles->count, stride), 1000);
    marks.params.diameter = settings->particle_size / 2.5f * 0.95f / cbrtf(drawn) *
                            marks.params.pixels * camera_magnification(&job->camera);
    texture_ensure(gpu, &film->depth, GL_DEPTH_COMPONENT32F, band_size(marks.band));
    film_open_light(film, gpu, marks.band, 1, GL_RGBA16F);
    if (!marks_use(&marks, film,
                   (ProgramParams){.vertex = "render/solid.vert", .fragment = "render/solid.frag"}))
        return;
    gpu_set_weight(gpu, glm_pow2(marks.params.diameter) / (float)vertices);
    gpu_set_texture(gpu, "solid_vertices", is_users ? style->mesh : &solids->vertices);

    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, film->depth.id, 0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    if (!is_users) glEnable(GL_CULL_FACE);
    for (int i = 0; i < job->particles->chunk_count; i++) {
        size_t instances = particles_bind(job, &job->particles->chunks[i], stride, 0);
        glDisableVertexAttribArray(0);
        gpu_draw(gpu, GL_TRIANGLES, vertices, instances);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
    gpu_end_stage(gpu, "solids");
}
