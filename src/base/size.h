#pragma once

#include <stdbool.h>

// Pixels.
typedef struct {
    int width, height;
} Size;

static inline bool size_equal(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

static inline float size_aspect(Size size) {
    return (float)size.width / (float)size.height;
}
