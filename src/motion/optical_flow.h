// Dense optical flow, in image passes, so that it runs wherever curlfield does.
//
// It follows Kroeger and others, "Fast Optical Flow using Dense Inverse Search" (2016): from coarse
// to fine, overlapping patches are tracked and then blended. A filter that keeps edges takes the
// place of their variational step.
#pragma once

#include "gpu/memory.h"

enum { OPTICAL_FLOW_MOST_LEVELS = 10 };

// Zero is the empty state.
typedef struct {
    struct FlowLevel {
        Texture pair; // as shaders/motion/level.glsl describes
        Texture slopes, patches, blended, flow;
    } levels[OPTICAL_FLOW_MOST_LEVELS]; // finest first
} OpticalFlow;

// The pictures are grey, and of one size. Each texel of the result, which `flow` owns, says how
// many pixels that texel of `earlier` has moved along each axis.
const Texture *optical_flow_find(Gpu *gpu, OpticalFlow *flow, const Texture *earlier,
                                 const Texture *later);

void optical_flow_destroy(Gpu *gpu, OpticalFlow *flow);
