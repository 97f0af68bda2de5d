#include "content/gpu_shape.h"

#include "render/camera.h"

#include <math.h>

GpuShape *gpu_shape_create(Gpu *gpu, const Shape *shape, unsigned edition) {
    Size size = {SITES_IN_ROW, (int)shape_rows(shape)};
    GpuShape gpu_shape = {
        .gpu = gpu,
        .shape = *shape,
        .places = texture_create(gpu, GL_RGBA16, size),
        .colours = texture_create(gpu, GL_SRGB8_ALPHA8, size),
        .motion = gpu_motion_create(gpu, shape),
        .edition = edition,
    };
    texture_write(gpu, &gpu_shape.places, GL_UNSIGNED_SHORT, shape->places);
    texture_write(gpu, &gpu_shape.colours, GL_UNSIGNED_BYTE, shape->colours);
    gpu_shape.shape.places = NULL;
    gpu_shape.shape.colours = NULL;
    gpu_shape.shape.motion.poses = NULL;
    gpu_shape.shape.motion.anchors = NULL;
    return g_rc_box_dup(sizeof gpu_shape, &gpu_shape);
}

GpuShape *gpu_shape_acquire(GpuShape *gpu_shape) {
    return gpu_shape ? g_rc_box_acquire(gpu_shape) : NULL;
}

static void destroy_textures(void *data) {
    GpuShape *gpu_shape = data;
    texture_destroy(gpu_shape->gpu, &gpu_shape->places);
    texture_destroy(gpu_shape->gpu, &gpu_shape->colours);
    gpu_motion_destroy(gpu_shape->gpu, &gpu_shape->motion);
}

void gpu_shape_release(GpuShape *gpu_shape) {
    if (gpu_shape) g_rc_box_release_full(gpu_shape, destroy_textures);
}

ShapePlacing gpu_shape_place(const GpuShape *gpu_shape, const Settings *settings, Size frame) {
    // Perspective enlarges what is nearer. A model is seldom widest at its very front.
    static const float widest_depth = 0.75f;
    const float *extent = gpu_shape->shape.extent;
    CameraParams camera = camera_of_pose(&(Pose){.zoom = 1, .lens = 1}, frame);
    float breadth = fmaxf(extent[0] / camera.half_frame[0], extent[1] / camera.half_frame[1]);
    float scale =
        1 / fmaxf(breadth / settings->shape_size + widest_depth * extent[2] / camera.distance,
                  extent[2] / (0.4f * camera.distance) + 0.1f);
    return (ShapePlacing){
        .pose = {1, 0, 0, 0},
        .count = gpu_shape->shape.count,
        .form = (int)gpu_shape->shape.form,
        .scale = scale,
        .spacing = scale * gpu_shape->shape.spacing,
        .to_box = {1 / (scale * fmaxf(extent[0], 0.1f)), 1 / (scale * fmaxf(extent[1], 0.1f))},
        .relief = settings->relief,
        .takes_palette = gpu_shape->shape.takes_palette,
        .moves = gpu_shape->shape.motion.frames > 0,
    };
}

void gpu_shape_bind(const GpuShape *gpu_shape, const ShapePlacing *placing) {
    gpu_set_block(gpu_shape->gpu, ShapePlacing, placing);
    gpu_set_texture(gpu_shape->gpu, "site_places", &gpu_shape->places);
    gpu_set_texture(gpu_shape->gpu, "site_colours", &gpu_shape->colours);
    gpu_set_texture(gpu_shape->gpu, "site_strides",
                    placing->moves ? &gpu_shape->motion.strides : &gpu_shape->places);
}
