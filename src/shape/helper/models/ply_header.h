// The header of a PLY file, reduced to what ply.c acts on.
#pragma once

#include "shape/helper/file.h"

enum { PLY_MOST_ELEMENTS = 16, PLY_MOST_PROPERTIES = 128 };

// What a property means.
typedef enum {
    PLY_IGNORED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NORMAL_X,
    PLY_NORMAL_Y,
    PLY_NORMAL_Z,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_U,
    PLY_V,
    PLY_CORNERS,    // a list
    PLY_CORNER_UVS, // a list
    PLY_ROLES
} PlyRole;

typedef struct {
    size_t bytes; // 0 for no type
    bool is_signed, is_real;
} PlyType;

typedef struct {
    PlyRole role;
    PlyType type, length_type; // only a list has the second
    double scale, bias;        // take a colour to the range from 0 to 1
} PlyProperty;

typedef struct {
    enum { PLY_OTHER, PLY_VERTEX, PLY_FACE } kind;
    uint64_t count;
    bool has[PLY_ROLES];
    int property_count;
    PlyProperty properties[PLY_MOST_PROPERTIES];
} PlyElement;

typedef struct {
    enum { PLY_UNKNOWN, PLY_ASCII, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    int element_count;
    PlyElement elements[PLY_MOST_ELEMENTS];
    char texture[256]; // a file's name, or empty
    Bytes body;
} PlyHeader;

// `header` must be zero.
bool ply_read_header(Bytes file, PlyHeader *header, GError **error);
