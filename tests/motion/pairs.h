// Pairs of pictures, and the flow between them, as the Middlebury benchmark stores them.
#pragma once

#include "motion/optical_flow.h"

// Top row first.
typedef struct {
    Size size;
    float (*shifts)[2];
} FlowField;

// A PNG as a grey texture, top row first.
bool grey_load(Gpu *gpu, const char *path, Texture *grey, GError **error);

// The shipped optical flow. Free `shifts` with g_free.
FlowField flow_between(Gpu *gpu, const Texture *earlier, const Texture *later);

// A .flo file.
bool flow_save(const FlowField *field, const char *path, GError **error);
bool flow_load(const char *path, FlowField *field, GError **error);
