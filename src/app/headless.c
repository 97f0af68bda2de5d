#include "app/headless.h"

Size headless_size(const Options *options) {
    return options->size.width ? options->size : (Size){1920, 1080};
}

bool headless_open(Headless *headless, const Start *start, StageParams params, GError **error) {
    *headless = (Headless){0};
    if (!context_open_headless(&headless->context, error)) return false;
    params.gpu = headless->gpu = gpu_create(context_find_function, error);
    params.settings = &start->settings;
    params.shapes = start->shapes;
    params.shape_count = start->shape_count;
    if (headless->gpu) headless->stage = stage_create(&params, error);
    return headless->stage;
}

void headless_close(Headless *headless) {
    stage_destroy(headless->stage);
    gpu_destroy(headless->gpu);
    context_close(&headless->context);
    *headless = (Headless){0};
}
