// The particles as a binary .ply file.
#pragma once

#include "app/stage.h"
#include "export/draft.h"

bool cloud_write(Stage *stage, const Draft *draft, GError **error);
