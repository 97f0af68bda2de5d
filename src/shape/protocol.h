// What passes between shape/load.c and the helper, which are always of one build.
//
// The helper's arguments are a Job in base64, the path or words, and the font. It answers on
// standard output with Messages.
#pragma once

#include "shape/load.h"

typedef enum { MAKE_SHAPE, MAKE_PICTURE, MAKE_SOLID, MAKE_FILE_LIST } Product;

typedef struct {
    Product product;
    ShapeRequest request; // its pointers mean nothing to the helper
    char clip[256];
    Size largest;
} Job;

typedef enum {
    MESSAGE_PROGRESS,
    MESSAGE_FAILURE, // `cause` says why
    MESSAGE_RESULT,  // a Loaded follows, and then its arrays
    MESSAGE_FILE,    // after those, for each of `files_read`: `length` bytes follow
    MESSAGE_WARNING, // likewise
    MESSAGE_END,
} MessageKind;

typedef struct {
    MessageKind kind;
    float progress;
    uint32_t length;
    char cause[248];
} Message;

typedef struct {
    void **data;
    size_t bytes, room;
} LoadedArray;

enum { LOADED_ARRAYS = 6 };

// The arrays of `loaded`, in the order in which they travel.
static inline void loaded_list_arrays(Loaded *loaded, LoadedArray arrays[LOADED_ARRAYS]) {
    Shape *shape = &loaded->shape;
    size_t padded = shape_rows(shape) * SITES_IN_ROW;
    Size size = loaded->picture.size;
    size_t picture = sizeof(Rgba) * (size_t)size.width * (size_t)size.height;
    size_t solid = sizeof *loaded->solid.triangles * loaded->solid.count;
    arrays[0] = (LoadedArray){(void **)&shape->places, sizeof(Place) * shape->count,
                              sizeof(Place) * padded};
    arrays[1] =
        (LoadedArray){(void **)&shape->colours, sizeof(Rgba) * shape->count, sizeof(Rgba) * padded};
    arrays[2] = (LoadedArray){(void **)&loaded->picture.pixels, picture, picture};
    arrays[3] = (LoadedArray){(void **)&loaded->solid.triangles, solid, solid};
    Motion *motion = &shape->motion;
    size_t posed = (size_t)motion->frames * motion->vertices, anchor = posed ? sizeof(Anchor) : 0;
    arrays[4] = (LoadedArray){(void **)&motion->poses, sizeof(Place) * posed,
                              sizeof(Place) * rows_for(posed) * SITES_IN_ROW};
    arrays[5] = (LoadedArray){(void **)&motion->anchors, anchor * shape->count, anchor * padded};
}
