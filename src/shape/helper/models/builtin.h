// The built-in shapes that are meshes: all but BUILTIN_NAME, which is text.
#pragma once

#include "shape/helper/models/mesh.h"

void builtin_build(Builtin builtin, Mesh *mesh);
