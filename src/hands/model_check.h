// XNNPACK trusts the shapes that it is given, and would read and write out of bounds on wrong
// ones. This checks them all first.
#pragma once

#include "hands/model.h"

// The model's indices must already be in range.
bool model_is_sound(const Model *model);
