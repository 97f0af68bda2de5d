// The part of the panel that orders an export.
#pragma once

#include "ui/view.h"
#include "ui/widgets.h"

// Each choice is an index into its list. Zero is the initial state.
typedef struct {
    int format, size, count, rate;
    double seconds; // 0 until they are chosen
    TextEdit length, name;
    bool loop, transparent, is_deep, ignores_song, ignores_take;
} ExportForm;

void export_form_show(ExportForm *form, const UiView *view);
