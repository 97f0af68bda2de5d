// What the passes of the optical flow share. Lengths are in pixels of the level at hand.
#pragma once

#define PATCH_SIDE 8
#define PATCH_STRIDE 4

#define CELL_SIDE 5 // of the movement's grid
