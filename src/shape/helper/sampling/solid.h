// A mesh made small enough to be a particle.
#pragma once

#include "shape/helper/models/mesh.h"

bool solid_from_mesh(Mesh *mesh, Solid *solid, GError **error);
