#pragma once

// The floor lies near the bottom of the resting view.
#define FLOOR_HEIGHT (-0.85f)
