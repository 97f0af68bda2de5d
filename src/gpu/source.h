// Assembles a shader's text from the embedded files.
//
// `#include "lib/hash.glsl"` names a file under shaders/ and takes effect once, whatever `#if`
// surrounds it. `#include BODY`, `MODEL` and `USER` stand for the parts below.
//
// Headers (.h) move to the top, and their BLOCKs become the members of one uniform block: NVIDIA
// gives a compute shader two constant banks, and reads any further block from global memory.
#pragma once

#include "base/error.h"

typedef struct {
    const char *body;      // a file under shaders/ that a thin entry point wraps
    const char *model;     // a file under shaders/ that moves and colours particles
    const char *defines;   // "NAME NAME=VALUE ..."
    const char *user_name; // what errors call `user_text`
    const char *user_text; // GLSL from outside, compiled apart and linked in
} SourceParts;

typedef struct {
    GString *text;
    GPtrArray *names; // of the files, by the number that #line gives them
} ShaderSource;

ShaderSource source_assemble(const char *entry, int glsl_version, const SourceParts *parts);
void source_destroy(ShaderSource *source);

// The first error in a driver's `log`, as "file:line: message". Free with g_free.
char *source_explain(const ShaderSource *source, const char *log);
