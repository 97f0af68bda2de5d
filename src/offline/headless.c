#include "offline/headless.h"

Size headless_size(const Options *options) {
    return options->size.width ? options->size : (Size){1920, 1080};
}

bool headless_open(Headless *headless, const Start *start, EngineParams params, GError **error) {
    *headless = (Headless){0};
    if (!context_open_headless(&headless->context, error)) return false;
    params.gpu = headless->gpu = gpu_create(context_find_function, error);
    params.settings = &start->settings;
    params.shapes = start->shapes;
    params.shape_count = start->shape_count;
    if (headless->gpu) headless->engine = engine_create(&params, error);
    return headless->engine;
}

void headless_close(Headless *headless) {
    engine_destroy(headless->engine);
    gpu_destroy(headless->gpu);
    context_close(&headless->context);
    *headless = (Headless){0};
}
