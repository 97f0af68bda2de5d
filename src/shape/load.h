// Loading beside the frame loop. Each load is a run of `curlfield-shape`, a helper that lies beside
// the program: a decoder that crashes or hangs takes nothing with it, a load can be stopped at any
// point, and the program starts without the decoders' libraries.
//
//     Load *load = load_picture("photo.jpg", (Size){1024, 1024});
//     ...each frame, until load_is_done(load): show load_progress(load)...
//     Loaded loaded;
//     if (load_finish(load, &loaded, error)) use(&loaded.picture);
//     loaded_destroy(&loaded);
#pragma once

#include "base/error.h"
#include "shape/shape.h"

typedef struct Load Load;

typedef enum { SOURCE_FILE, SOURCE_TEXT, SOURCE_BUILTIN } SourceKind;

typedef struct {
    SourceKind kind;
    const char *text; // a path, or the words
    Builtin builtin;  // for SOURCE_BUILTIN
    const char *font; // as Pango describes one: "Noto Serif Bold Italic"
    uint32_t sites;   // as many as there are particles, or near it
    uint32_t pixels;  // fewer still for a picture or text, or 0
    uint32_t seed;    // for sampling a mesh
    UpAxis up;        // of a model file
    const char *clip; // of an animated one: a name, a number from 1, "none", or empty for the first
} ShapeRequest;

typedef struct {
    // One of these is filled, according to the call that began the load. The rest are zero.
    Shape shape;
    Picture picture;
    Solid solid;
    bool is_video; // the shape or picture is its first frame

    // The absolute path of every other file that was read or looked for, such as a texture. It ends
    // in NULL, and is NULL if there was none.
    char **files_read;
    // NULL, or one line without the source's name: what is missing, while the rest shows.
    char *warning;
} Loaded;

// These return at once, and borrow their arguments only for the call.
Load *load_shape(const ShapeRequest *request);
Load *load_solid(const char *path);

// The picture keeps its aspect and fits within `largest`. Only an SVG is ever enlarged.
Load *load_picture(const char *path, Size largest);

// Fills only `files_read`, and decodes as little as it can. A damaged file is no failure.
Load *load_list_files(const char *path);

bool load_is_done(const Load *load);

// 0 to 1.
float load_progress(const Load *load);

// Waits if it must, and frees the load. The error names the file. `loaded` is zero on failure.
bool load_finish(Load *load, Loaded *loaded, GError **error);

// Stops the helper and frees the load, which may be NULL.
void load_cancel(Load *load);

void loaded_destroy(Loaded *loaded);
