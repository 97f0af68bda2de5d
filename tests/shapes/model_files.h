// Model files that the tests write for themselves, and measures of the shapes that they give.
#pragma once

#include "shapes/fixtures.h"

enum { MODEL_SITES = 6000 };

// Appends numbers of one type, as this machine stores them.
#define APPEND(file, Type, ...)                                                                    \
    g_string_append_len(file, ((const char *)(const Type[]){__VA_ARGS__}),                         \
                        sizeof((const Type[]){__VA_ARGS__}))

// A glTF in the making. JSON is written with single quotes.
typedef struct {
    GString *data, *views, *accessors;
    int view_count, accessor_count;
} GltfDraft;

GltfDraft gltf_draft(void);

// These return the new index. `rest` goes into the JSON object, as in "'normalized':true,".
int gltf_add_view(GltfDraft *draft, const void *data, size_t size, const char *rest);
int gltf_add_accessor(GltfDraft *draft, const char *json);
int gltf_add_floats(GltfDraft *draft, const char *type, int count, const float *values);

// Accessor 0 is the square from (0, 0) to (1, 1) as two triangles that face +Z, and accessor 1 has
// its texture coordinates.
GltfDraft gltf_square(void);

// A GLB of the draft, which it frees, and of the top-level members in `format`.
GString *gltf_finish(GltfDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Two bones: the square stands on the first, and the clip "wave" turns the second, which holds its
// upper edge, a quarter turn about Z in one second. The clip "slide" moves both by 2 along X.
GString *gltf_figure(void);

// The same three splats in each format: a blue one at the top, a red one of twice its width at the
// bottom left, and a green one at the bottom right that is half as opaque and stretched along X.
// The others are the corners (0, 0), (4, 0) and (0, 2) in red, green and blue, far from the origin.
typedef struct {
    const char *name;
    GString *(*write)(void);
} ScanFile;
enum { SPLAT_FILES = 6, CLOUD_FILES = 8 };
extern const ScanFile splat_files[SPLAT_FILES], cloud_files[CLOUD_FILES];

// These free `file`.
char *scratch_string(const char *name, GString *file);
Loaded load_string(const char *name, GString *file);

typedef struct {
    double share;     // of all sites
    double centre[3]; // from -1 to 1
    double spread[3]; // standard deviations
} Region;

// The sites that have about this colour. Its alpha is ignored.
Region region_of(const Shape *shape, Rgba colour);

#define RED ((Rgba){255, 0, 0, 255})
#define GREEN ((Rgba){0, 255, 0, 255})
#define BLUE ((Rgba){0, 0, 255, 255})
