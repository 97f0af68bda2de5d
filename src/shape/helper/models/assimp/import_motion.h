// Assimp's skins and animations.
#pragma once

#include "shape/helper/models/assembly.h"

#include <assimp/scene.h>

// `nodes` has the assembly's node numbers, plus 1, by name.

// Gives `geometry` its influences. NULL if the mesh has no bones.
const Skin *import_skin(const struct aiMesh *from, GHashTable *nodes, Assembly *assembly,
                        Geometry *geometry);

// Adds the channels of the clip that `wish` asks for.
void import_clip(const struct aiScene *scene, const char *wish, GHashTable *nodes,
                 Assembly *assembly);

static inline Affine affine_of_assimp(const struct aiMatrix4x4 *m) {
    return (Affine){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}
