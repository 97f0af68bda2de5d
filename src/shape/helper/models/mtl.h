// MTL files: the materials of an OBJ.
#pragma once

#include "shape/helper/models/material.h"

// Reads the files that `names`, the rest of an mtllib line, lists beside the OBJ at `path`.
// `numbers` gets each material's number, under its name in lower case. False if none is there.
bool mtl_read(const char *path, Bytes names, Materials *materials, GHashTable *numbers);

// The key in `numbers` for the name on a newmtl or usemtl line. Free with g_free.
char *mtl_key(Bytes name);
