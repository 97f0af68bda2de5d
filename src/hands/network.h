// Runs a model with XNNPACK, on the calling thread.
#pragma once

#include "hands/model.h"

typedef struct Network Network;

// What the caller expects of a model: a square RGB picture in, and at least two outputs.
typedef struct {
    size_t side;
    size_t output_counts[2];
} NetworkShape;

// Takes the model over, even when it fails.
Network *network_create(Model *model, NetworkShape shape, GError **error);
void network_destroy(Network *network);

// Fill this, row by row from the top, before each run.
float *network_input(Network *network);

void network_run(Network *network);

const float *network_output(const Network *network, int index);
