// Hands a job to the right decoder and sampler.
#pragma once

#include "shape/helper/progress.h"
#include "shape/protocol.h"

bool make(const Job *job, Progress progress, Loaded *loaded, GError **error);
