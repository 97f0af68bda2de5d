#include "render/letterbox.h"

#include "render/letterbox_params.h"

#include <cglm/vec4.h>

// Bars go out in bands of at most this many rows.
enum { BAR_ROWS = 1024 };

void letterbox_destroy(Letterbox *letterbox) {
    texture_destroy(letterbox->gpu, &letterbox->band);
}

// Sends `rows` of the frame from `top`. Without a `picture` they are all bar.
static void send(Letterbox *letterbox, const Texture *picture, int top, int rows) {
    Gpu *gpu = letterbox->gpu;
    LetterboxParams params = {.left = (letterbox->frame.width - letterbox->picture.width) / 2,
                              .width = picture ? picture->size.width : 0,
                              .light = letterbox->light};
    glm_vec4_ucopy(letterbox->bars, params.bars);
    texture_ensure(gpu, &letterbox->band, letterbox->format, (Size){letterbox->frame.width, rows});
    gpu_use_pass(gpu, "render/letterbox.glsl", NULL);
    gpu_set_block(gpu, LetterboxParams, &params);
    if (picture) gpu_set_texture(gpu, "picture", picture);
    gpu_run_pass(gpu, &letterbox->band);
    letterbox->sink.receive(letterbox->sink.context, &letterbox->band, top);
}

static void send_bar(Letterbox *letterbox, int top, int end) {
    for (; top < end; top += BAR_ROWS) send(letterbox, NULL, top, MIN(end - top, BAR_ROWS));
}

static void receive(void *context, const Texture *band, int top) {
    Letterbox *letterbox = context;
    int above = (letterbox->frame.height - letterbox->picture.height) / 2,
        end = top + band->size.height;
    if (top == 0) send_bar(letterbox, 0, above);
    send(letterbox, band, above + top, band->size.height);
    if (end == letterbox->picture.height) send_bar(letterbox, above + end, letterbox->frame.height);
}

PictureSink letterbox_around(Letterbox *letterbox, const Shot *shot, Size frame, float light,
                             PictureSink sink) {
    bool is_whole = size_equal(shot->size, frame) && light == 1;
    if (is_whole && letterbox->band.id) letterbox_destroy(letterbox);
    if (is_whole || !sink.receive) return sink;
    Colour back = shot->settings->background;
    letterbox->picture = shot->size;
    letterbox->frame = frame;
    letterbox->light = light;
    letterbox->format = shot_format(shot);
    letterbox->sink = sink;
    glm_vec4_ucopy(shot->transparent ? GLM_VEC4_ZERO
                                     : (vec4){(float)back.red / 255, (float)back.green / 255,
                                              (float)back.blue / 255, 1},
                   letterbox->bars);
    return (PictureSink){receive, letterbox};
}
