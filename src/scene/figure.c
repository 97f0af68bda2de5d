#include "scene/figure.h"

#include "render/camera.h"

#include <math.h>

Figure *figure_create(Gpu *gpu, const Shape *shape, unsigned edition) {
    Size size = {SITES_IN_ROW, (int)shape_rows(shape)};
    Figure figure = {
        .gpu = gpu,
        .shape = *shape,
        .places = texture_create(gpu, GL_RGBA16, size),
        .colours = texture_create(gpu, GL_SRGB8_ALPHA8, size),
        .edition = edition,
    };
    texture_write(gpu, &figure.places, GL_UNSIGNED_SHORT, shape->places);
    texture_write(gpu, &figure.colours, GL_UNSIGNED_BYTE, shape->colours);
    figure.shape.places = NULL;
    figure.shape.colours = NULL;
    return g_rc_box_dup(sizeof figure, &figure);
}

Figure *figure_acquire(Figure *figure) {
    return figure ? g_rc_box_acquire(figure) : NULL;
}

static void destroy_textures(void *data) {
    Figure *figure = data;
    texture_destroy(figure->gpu, &figure->places);
    texture_destroy(figure->gpu, &figure->colours);
}

void figure_release(Figure *figure) {
    if (figure) g_rc_box_release_full(figure, destroy_textures);
}

FigureParams figure_place(const Figure *figure, const Settings *settings, Size frame) {
    // Perspective enlarges what is nearer. A model is seldom widest at its very front.
    static const float widest_depth = 0.75f;
    const float *extent = figure->shape.extent;
    CameraParams camera = camera_of_pose(&(Pose){.zoom = 1, .lens = 1}, frame);
    float breadth = fmaxf(extent[0] / camera.half_frame[0], extent[1] / camera.half_frame[1]);
    float scale =
        1 / fmaxf(breadth / settings->shape_size + widest_depth * extent[2] / camera.distance,
                  extent[2] / (0.4f * camera.distance) + 0.1f);
    return (FigureParams){
        .count = figure->shape.count,
        .form = (int)figure->shape.form,
        .scale = scale,
        .spacing = scale * figure->shape.spacing,
        .to_box = {1 / (scale * fmaxf(extent[0], 0.1f)), 1 / (scale * fmaxf(extent[1], 0.1f))},
        .relief = settings->relief,
        .takes_palette = figure->shape.takes_palette,
        .is_dark = figure->shape.is_dark,
        .is_light = figure->shape.is_light,
    };
}

void figure_bind(const Figure *figure, const FigureParams *placing) {
    gpu_set_block(figure->gpu, FigureParams, placing);
    gpu_set_texture(figure->gpu, "site_places", &figure->places);
    gpu_set_texture(figure->gpu, "site_colours", &figure->colours);
}
