// Places the 21 landmarks of the hand in a crop.
#pragma once

#include "hands/crop.h"
#include "hands/network.h"
#include "input/hand.h"

extern const NetworkShape landmark_network_shape;

// False if the crop holds no hand. Otherwise `crop` becomes the one that fits what was found.
bool landmarks_find(Network *network, const VideoPicture *picture, Crop *crop, Hand *hand);
