// A shape on the GPU, as shaders/shapes/figure.glsl reads it.
#pragma once

#include "gpu/program.h"
#include "settings/settings.h"
#include "shape/shape.h"
#include "shapes/params.h"

typedef struct {
    Gpu *gpu;
    Shape shape; // without its arrays
    Texture places, colours;
    unsigned edition; // the same for figures that differ only in how finely they are sampled
} Figure;

// Figures are counted references. The first two accept NULL.
Figure *figure_acquire(Figure *figure);
void figure_release(Figure *figure);
Figure *figure_create(Gpu *gpu, const Shape *shape, unsigned edition);

// Fits the figure into a frame of this size, as the camera at rest sees it.
FigureParams figure_place(const Figure *figure, const Settings *settings, Size frame);

// Gives the figure to the program in use.
void figure_bind(const Figure *figure, const FigureParams *placing);
