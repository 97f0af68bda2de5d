#include "content/gpu_video.h"

#include "video/params.h"

#include <math.h>

// Seconds in which a site's restlessness falls by e, once its part of the picture is still.
static const double calming = 1.2;

static void swap(Texture *a, Texture *b) {
    Texture first = *a;
    *a = *b;
    *b = first;
}

void gpu_video_stop(GpuVideo *video, Gpu *gpu) {
    if (!video->path) return;
    reel_close(video->reel);
    texture_destroy(gpu, &video->picture);
    texture_destroy(gpu, &video->earlier);
    texture_destroy(gpu, &video->spare);
    g_free(video->path);
    *video = (GpuVideo){0};
}

static void start(GpuVideo *video, const ContentHost *host, const char *path) {
    gpu_video_stop(video, host->gpu);
    g_autoptr(GError) problem = NULL;
    *video = (GpuVideo){.path = g_strdup(path), .reel = reel_open(path, &problem)};
    if (problem) g_queue_push_tail(host->problems, notice_new("%s: %s", path, problem->message));
}

static void upload(Gpu *gpu, Texture *texture, const Picture *frame) {
    texture_ensure(gpu, texture, GL_SRGB8_ALPHA8, frame->size);
    texture_write(gpu, texture, GL_UNSIGNED_BYTE, frame->pixels);
}

bool gpu_video_advance(GpuVideo *video, const ContentHost *host, const char *path, double seconds,
                       int64_t lag) {
    if (g_strcmp0(path, video->path) != 0) start(video, host, path);
    video->gap = 0;
    if (!video->reel || seconds <= 0) return false;
    video->time += seconds;
    int64_t due = (int64_t)(video->time * FRAMES_A_SECOND + 1e-3);
    const Picture *frame = reel_wind(video->reel, due - lag, !host->is_live);
    video->lag = due - reel_place(video->reel);
    if (frame) {
        swap(&video->picture, &video->earlier);
        upload(host->gpu, &video->picture, frame);
        if (!video->earlier.id) upload(host->gpu, &video->earlier, frame);
        video->gap = video->time - video->shown_at;
        video->shown_at = video->time;
    }
    if (reel_has_failed(video->reel)) {
        g_clear_pointer(&video->reel, reel_close);
        g_queue_push_tail(
            host->problems,
            notice_new("%s: the video has stopped, since ffmpeg cannot read on", path));
    }
    return video->gap > 0;
}

void gpu_video_adopt(GpuShape *gpu_shape) {
    gpu_shape->shape.motion.frames = 1;
    gpu_shape->motion.strides = texture_create(gpu_shape->gpu, GL_RGBA16F, gpu_shape->places.size);
    texture_clear(gpu_shape->gpu, &gpu_shape->motion.strides);
}

static void run_pass(const GpuVideo *video, const GpuShape *gpu_shape, const char *defines,
                     Texture *target) {
    Gpu *gpu = gpu_shape->gpu;
    const Shape *shape = &gpu_shape->shape;
    VideoParams params = {
        {shape->extent[0], shape->extent[1]}, shape->spacing, (float)exp(-video->gap / calming)};
    texture_ensure(gpu, target, GL_RGBA16F, gpu_shape->places.size); // no pass can write sRGB
    gpu_use_pass(gpu, "video/sites.glsl", defines);
    gpu_set_block(gpu, VideoParams, &params);
    gpu_set_texture(gpu, "picture", &video->picture);
    gpu_set_texture(gpu, "earlier_picture", &video->earlier);
    gpu_set_texture(gpu, "site_places", &gpu_shape->places);
    gpu_set_texture(gpu, "site_strides", &gpu_shape->motion.strides);
    gpu_run_pass(gpu, target);
}

void gpu_video_paint(GpuVideo *video, GpuShape *gpu_shape) {
    if (!video->picture.id) return;
    run_pass(video, gpu_shape, NULL, &gpu_shape->colours);
    run_pass(video, gpu_shape, "STRIDES", &video->spare);
    swap(&video->spare, &gpu_shape->motion.strides);
    gpu_end_stage(gpu_shape->gpu, "video");
}
