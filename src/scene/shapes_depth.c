#include "scene/shapes_depth.h"

#include "render/camera.h"

#include <cglm/cglm.h>

enum { LARGEST_MAP = 2048 };

// In spacings of the drawn sites. Any finer, and chance leaves gaps that are too wide to close.
static const float texel_size = 1.3f;

void depth_map_destroy(DepthMap *map, Gpu *gpu) {
    texture_destroy(gpu, &map->drawn);
    texture_destroy(gpu, &map->grown);
    texture_destroy(gpu, &map->front);
}

static DepthParams plan(const GpuShape *gpu_shape, const ShapePlacing *placing,
                        const CameraParams *camera) {
    enum { SIZE_STEP = 32 }; // so that zooming seldom needs new textures
    size_t stride = groups_for(placing->count, (size_t)gpu_shape->gpu->tuning->most_depth_sites);
    float radius = glm_vec3_norm((float *)gpu_shape->shape.extent) * placing->scale +
                   placing->spacing + hypotf(placing->pose[2], placing->pose[3]);
    float magnification = camera_magnification(camera), distance = camera->distance;
    float outline = radius * distance / sqrtf(fmaxf(distance * distance - radius * radius, 1e-6f));
    float widest =
        fminf(outline, fmaxf(camera->half_frame[0], camera->half_frame[1]) / magnification);
    float nearness = distance / fmaxf(distance - radius / 2, distance / 4);
    DepthParams params = {
        .texel = fmaxf(texel_size * placing->spacing * sqrtf((float)stride) * nearness,
                       2 * widest / LARGEST_MAP),
        .stride = (uint)stride,
    };
    for (int axis = 0; axis < 2; axis++) {
        float reach = fminf(outline, camera->half_frame[axis] / magnification);
        params.size[axis] = fmaxf(ceilf(2 * reach / params.texel / SIZE_STEP), 1) * SIZE_STEP;
        float across = params.size[axis] * params.texel * magnification;
        for (int column = 0; column < 4; column++)
            params.to_map[column][axis] =
                camera->to_screen[column][axis] / across + camera->to_screen[column][3] / 2;
    }
    for (int column = 0; column < 4; column++) {
        float depth = camera->to_screen[column][3];
        params.to_map[column][2] =
            ((column == 3 ? distance + 2 * radius + params.texel : 0) - depth) / params.texel;
        params.to_map[column][3] = depth;
    }
    return params;
}

static void draw_sites(const DepthMap *map, const GpuShape *gpu_shape) {
    Gpu *gpu = gpu_shape->gpu;
    texture_clear(gpu, &map->drawn);
    ProgramParams by_compute = {.compute = "shapes/depth.comp"};
    ProgramParams by_points = {.vertex = "shapes/depth.vert", .fragment = "shapes/depth.frag"};
    gpu_use(gpu, gpu->has_compute ? &by_compute : &by_points);
    gpu_shape_bind(gpu_shape, &map->placing);
    gpu_set_block(gpu, DepthParams, &map->params);
    size_t count = groups_for(map->placing.count, map->params.stride);
    if (gpu->has_compute) {
        Texture bits = map->drawn;
        bits.format = GL_R32UI;
        gpu_set_image(0, &bits);
        gpu_dispatch(gpu, groups_for(count, DEPTH_GROUP_SIZE), 1, 1);
    } else {
        glDisableVertexAttribArray(0);
        glEnable(GL_BLEND);
        glBlendEquation(GL_MAX);
        gpu_draw(gpu, GL_POINTS, count, 1);
        glBlendEquation(GL_FUNC_ADD);
        glDisable(GL_BLEND);
    }
}

static void close_gaps(const DepthMap *map, Gpu *gpu, const char *defines, const Texture *from,
                       const Texture *to) {
    gpu_use_pass(gpu, "shapes/depth_close.glsl", defines);
    gpu_set_block(gpu, DepthParams, &map->params);
    gpu_set_texture(gpu, "unclosed", from);
    gpu_run_pass(gpu, to);
}

// A camera that sways is followed only every few frames, in steps of a fraction of a texel.
static bool is_current(const DepthMap *map, const GpuShape *gpu_shape, const ShapePlacing *placing,
                       const CameraParams *camera) {
    bool is_same = map->front.id && map->edition == gpu_shape->edition &&
                   map->phase == gpu_shape->motion.phase && map->placing.count == placing->count &&
                   map->placing.scale == placing->scale;
    is_same &= glm_vec4_distance((float *)map->placing.pose, (float *)placing->pose) <
               0.3f * map->params.texel;
    for (int axis = 0; axis < 2; axis++)
        is_same &= map->camera.half_frame[axis] == camera->half_frame[axis];
    for (int column = 0; column < 4; column++)
        is_same &= fabsf(map->camera.to_screen[column][3] - camera->to_screen[column][3]) <
                   0.3f * map->params.texel;
    return is_same;
}

void depth_map_update(DepthMap *map, const GpuShape *gpu_shape, const ShapePlacing *placing,
                      const CameraParams *camera) {
    if (is_current(map, gpu_shape, placing, camera)) return;
    Gpu *gpu = gpu_shape->gpu;
    map->camera = *camera;
    map->placing = *placing;
    map->edition = gpu_shape->edition;
    map->phase = gpu_shape->motion.phase;
    map->params = plan(gpu_shape, placing, camera);
    Size size = {(int)map->params.size[0], (int)map->params.size[1]};
    texture_ensure(gpu, &map->drawn, GL_R32F, size);
    texture_ensure(gpu, &map->grown, GL_R32F, size);
    texture_ensure(gpu, &map->front, GL_RG32F, size);
    draw_sites(map, gpu_shape);
    close_gaps(map, gpu, NULL, &map->drawn, &map->grown);
    close_gaps(map, gpu, "SHRINKS", &map->grown, &map->front);
    gpu_end_stage(gpu, "depth_map");
}

void depth_map_bind(const DepthMap *map, Gpu *gpu) {
    gpu_set_block(gpu, DepthParams, &map->params);
    gpu_set_texture(gpu, "model_front", &map->front);
}
