#include "gpu/tuning.h"

const GpuTuning hardware_tuning = {
    .pools_splats = true,
    .filtered_format = GL_RGBA16F,
    .samples_a_pixel = 8,
    .most_depth_sites = 1 << 21,
    .air_cells = 64,
    .most_fluid_cells = 512,
    .most_dye_pixels = 1 << 25,
    .live_fluid_rate = 60,
    .most_particles = 2e8,
};

const GpuTuning software_tuning = {
    .runs_every_branch = true,
    .writes_images_slowly = true,
    .fetches_slowly = true,
    .clears_quickly = true,
    .filtered_format = GL_RGBA32F,
    .samples_a_pixel = 1,
    .most_depth_sites = 1 << 19,
    .air_cells = 32,
    .most_fluid_cells = 256,
    .pixels_a_fluid_cell = 3,
    .most_dye_pixels = 1 << 23,
    .live_fluid_rate = 30,
    .is_the_cpu = true,
    .most_particles = 1e7,
    .particle_cost = 130e-9,
    .pixel_cost = 50e-9,
};
