// The choices that both C and GLSL know. Settings list their words in this order.
#pragma once

#ifdef GLSL
#define ENUM const int
#define NAMED(Type)
#else
#define ENUM typedef enum {
#define NAMED(Type)                                                                                \
    }                                                                                              \
    Type
#endif

// clang-format off
ENUM
    EMITTER_RIBBONS = 0, EMITTER_RING = 1, EMITTER_LINE = 2, EMITTER_SHELL = 3, EMITTER_BALL = 4,
    EMITTER_POINTER = 5, EMITTER_SHAPE = 6, EMITTER_JET = 7, EMITTER_JETS = 8
NAMED(EmitterKind);

ENUM COLOUR_BY_SPEED = 0, COLOUR_BY_AGE = 1, COLOUR_BY_POSITION = 2 NAMED(ColourSource);

ENUM
    SHAPE_FLAT = 0,    // square sites in the plane z = 0: a picture or text
    SHAPE_SURFACE = 1, // round sites with normals: a mesh
    SHAPE_CLOUD = 2    // points
NAMED(ShapeForm);

// What leaves an eroding shape first.
ENUM
    ERODE_ANGLE = 0, ERODE_OUTWARD = 1, ERODE_INWARD = 2, ERODE_DARK = 3, ERODE_BRIGHT = 4
NAMED(ErodeOrder);

// The axis of a model's file that points up.
ENUM
    UP_AUTO = 0, UP_X = 1, UP_Y = 2, UP_Z = 3, UP_MINUS_X = 4, UP_MINUS_Y = 5, UP_MINUS_Z = 6
NAMED(UpAxis);
// clang-format on
