// The values of CHOICE settings, in the order of their words in the table.
#pragma once

#include "lib/choices.h"
#include "settings/scenes.h"

typedef enum { RENDERER_AUTO, RENDERER_SPRITES, RENDERER_SPLAT } RendererKind;
typedef enum { BACKEND_AUTO, BACKEND_COMPUTE, BACKEND_FEEDBACK } BackendKind;

typedef enum { MEDIUM_AUTO, MEDIUM_GLOW, MEDIUM_INK, MEDIUM_SMOKE } Medium;
typedef enum { MARKS_THREADS, MARKS_DOTS } MarkKind;
typedef enum { SOLID_NONE, SOLID_CUBE, SOLID_TETRAHEDRON, SOLID_MESH } SolidKind;
typedef enum { FLUID_BOTH, FLUID_DYE, FLUID_PARTICLES } FluidView;
typedef enum { AUTOMATIC, ALWAYS, NEVER } Automatic; // auto|on|off
