// Assimp's materials.
#pragma once

#include "shape/helper/models/model.h"

#include <assimp/scene.h>

// Adds one of the scene's materials. `embedded` holds the numbers of the scene's own textures, 0
// until they are added. `uv_channel` gets the set of coordinates that the material's maps use.
void import_material(const ModelFile *file, const struct aiScene *scene, unsigned index,
                     uint32_t *embedded, Materials *materials, unsigned *uv_channel);
