// Lets one header declare a uniform block for both C and GLSL:
//
//     BLOCK(BloomParams, bloom, {
//         vec2 texel;
//         float spread;
//     });
//
// C gets the type BloomParams, GLSL the instance `bloom`. The two layouts agree as long as members
// go widest first (mat4, vec4, vec2, scalars), none is a vec3, and arrays hold mat4 or vec4.
// Declare one member a line: a comma would split the macro's argument.
#pragma once

#ifdef GLSL
#define BLOCK(Type, instance, members) struct Type members
#else
#include <cglm/types.h>
#include <stdint.h>
typedef uint32_t uint;
#define BLOCK(Type, instance, members)                                                             \
    static const char Type##_instance[] = #instance ".";                                           \
    typedef struct members Type
#endif
