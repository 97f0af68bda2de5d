// All that a software renderer, such as llvmpipe, does differently from a GPU.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

typedef struct {
    // It pays for a branch even where that is not taken, so it gets a program for each case. A GPU
    // gets one for all, and never stops to compile another.
    bool runs_every_branch;
    bool writes_images_slowly; // from compute, texel by texel; fragment shaders write in vectors
    bool fetches_slowly;       // so a blur leaves out texels that it can do without
    bool clears_quickly;       // NVIDIA's own clear takes fifty times as long as a shader
    bool pools_splats;         // shared memory is faster than the rest
    GLenum filtered_format;    // the colour format that it filters fastest
    int samples_a_pixel;       // that it can afford for smooth edges and wide marks
    int most_depth_sites;      // that are drawn into the map of a model's front
    int air_cells;             // on the short side, for a plume in a window

    // The fluid.
    int most_fluid_cells, pixels_a_fluid_cell; // on the short side; 0: always the most
    int most_dye_pixels;
    int live_fluid_rate; // steps a second that a window has time for

    // The window.
    bool is_the_cpu;       // it has no memory of its own, and a swap returns when all is drawn
    double most_particles; // where the panel's slider ends
    // Seconds on one core, which spare automatic quality the slow start in which it would find them
    // out; 0 where they cannot be known.
    double particle_cost, pixel_cost;
} GpuTuning;

extern const GpuTuning hardware_tuning, software_tuning;
