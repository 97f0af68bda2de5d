// The header of a PLY file, reduced to what ply.c acts on.
#pragma once

#include "shape/helper/models/numbers.h"

enum { PLY_MOST_ELEMENTS = 16, PLY_MOST_PROPERTIES = 256 };

// What a property means. A role with several parts is followed by room for them.
typedef enum {
    PLY_IGNORED,
    PLY_POSITION,
    PLY_NORMAL = PLY_POSITION + 3,
    PLY_COLOUR = PLY_NORMAL + 3,
    PLY_UV = PLY_COLOUR + 3,
    PLY_TEXTURE = PLY_UV + 2,
    PLY_ENDS,
    // Gaussian splats.
    PLY_HARMONIC = PLY_ENDS + 2,
    PLY_OPACITY = PLY_HARMONIC + 3,
    PLY_LOG_SIZE,
    PLY_ROTATION = PLY_LOG_SIZE + 3,
    // Compressed splats, and the least and most of each chunk's positions, log sizes and colours.
    PLY_PACKED_POSITION = PLY_ROTATION + 4,
    PLY_PACKED_ROTATION,
    PLY_PACKED_SIZE,
    PLY_PACKED_COLOUR,
    PLY_LEAST,
    PLY_MOST = PLY_LEAST + 9,
    // Lists.
    PLY_CORNERS = PLY_MOST + 9,
    PLY_CORNER_UVS,
    PLY_ROLES
} PlyRole;

typedef struct {
    PlyRole role;
    NumberType type, length_type; // only a list has the second
    size_t offset;                // in a binary row, if the element has no list
} PlyProperty;

// In the order in which they must be read.
typedef enum { PLY_CHUNK, PLY_VERTEX, PLY_FACE, PLY_STRIP, PLY_EDGE, PLY_OTHER } PlyKind;

typedef struct {
    PlyKind kind;
    uint64_t count;
    bool has[PLY_ROLES];
    bool has_list, has_whole_colours;
    size_t row_bytes; // in binary, if it has no list
    int property_count;
    PlyProperty properties[PLY_MOST_PROPERTIES];
} PlyElement;

typedef struct {
    enum { PLY_UNKNOWN, PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    int element_count;
    PlyElement elements[PLY_MOST_ELEMENTS];
    Bytes body;
} PlyHeader;

// `header` must be zero. `textures` gets the names of texture files, to free with g_free.
bool ply_read_header(Bytes file, PlyHeader *header, GPtrArray *textures, GError **error);
