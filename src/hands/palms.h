// Finds hands anywhere in a picture, with the palm detector.
#pragma once

#include "hands/crop.h"
#include "hands/network.h"

extern const NetworkShape palm_network_shape;

// Fills in up to `most` crops that each hold a whole, upright hand, the likeliest first, and
// returns how many.
int palms_find(Network *network, const VideoPicture *picture, Crop *crops, int most);
