// Looks that nobody has made: a built-in preset's motion, varied, in a new palette.
#pragma once

#include "base/random.h"
#include "settings/settings.h"

// With `keeps_shapes` the present motion stays, and only the colours are new.
SettingsPatch surprise_look(Random *random, const Settings *present, bool keeps_shapes);
