// The particles as a binary .ply file.
#pragma once

#include "base/atomic_file.h"
#include "engine/engine.h"

bool cloud_write(Engine *engine, const AtomicFile *file, GError **error);
