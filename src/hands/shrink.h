#pragma once

#include "hands/crop.h"
#include "input/glimpse.h"

// Each pixel of the glimpse becomes the mean brightness of its part of the picture.
void shrink_picture(const VideoPicture *picture, Glimpse *glimpse);
