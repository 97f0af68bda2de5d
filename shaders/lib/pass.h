// Work groups of the shaders that src/gpu runs.
#pragma once

#define PASS_GROUP_WIDTH 16
#define PASS_GROUP_HEIGHT 8
#define VOLUME_PASS_WIDTH 8
#define VOLUME_PASS_HEIGHT 4
#define VOLUME_PASS_DEPTH 4
#define CLEAR_GROUP_SIZE 512
