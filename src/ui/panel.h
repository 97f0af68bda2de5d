// The panel: the scene and the tools, a page of settings, and the frame time.
#pragma once

#include "ui/pages.h"

// Zero is the initial state.
typedef struct {
    Pages pages;
    Page page;
    float page_heights[PAGE_COUNT]; // as of their last pass
} Panel;

// `room` is the window's size.
void panel_show(Panel *panel, const UiView *view, Point room, float opacity);

// What is left of it when it is closed.
void panel_show_handle(const UiView *view, float opacity);
