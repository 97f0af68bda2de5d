// The work group of an image pass.
#pragma once

#define PASS_GROUP_WIDTH 16
#define PASS_GROUP_HEIGHT 8
