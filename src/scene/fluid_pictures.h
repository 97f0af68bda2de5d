// The pictures that a user has given the fluid, and the loading of the one whose turn it is.
#pragma once

#include "scene/scene.h"
#include "shape/load.h"

typedef struct {
    const SceneHost *host;
    GPtrArray *paths;
    int turn;
    Load *load;
    char *title;     // of the file that is loading
    Texture texture; // the last to arrive, top row first; may be empty
} FluidPictures;

// Takes the files that the program was started with, unless another scene has been showing them.
// A host that is not live waits for the first, and fails with it. Destroy it either way.
bool fluid_pictures_open(FluidPictures *pictures, const SceneHost *host, GError **error);
void fluid_pictures_destroy(FluidPictures *pictures);

// Files, next and previous. False for any other event.
bool fluid_pictures_apply(FluidPictures *pictures, const Event *event);

// True when a picture has just arrived. A file that is no picture goes to the playlist, which
// either takes it as a model or reports what is wrong with it.
bool fluid_pictures_update(FluidPictures *pictures);

// Fills the view's `shape_count`, `is_changing`, `loading` and `progress`.
void fluid_pictures_describe(const FluidPictures *pictures, SceneView *view);
