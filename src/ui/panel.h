// The panel: scene, tools and presets, then each group of the settings table that matters in the
// present scene.
#pragma once

#include "ui/export_form.h"
#include "ui/gallery.h"
#include "ui/rows.h"

// Zero is the initial state.
typedef struct {
    Rows rows;
    Gallery gallery;
    ExportForm export_form;
    Draft words;
    bool is_open[SETTING_COUNT]; // a group, by its first row
    bool shapes_are_open, export_is_open, presets_are_closed;
    SceneKind scene; // of the last pass
    float content_height;
} Panel;

// `room` is the window's size.
void panel_show(Panel *panel, const UiView *view, Point room, float opacity);

// What is left of it when it is closed.
void panel_show_handle(const UiView *view, float opacity);

void panel_clear(Panel *panel);
