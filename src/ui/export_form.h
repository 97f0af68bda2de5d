// The part of the panel that orders an export.
#pragma once

#include "ui/view.h"

// Each choice is an index into its list. Zero is the initial state.
typedef struct {
    int format, size, count, length;
    bool loop, transparent, is_deep, ignores_song, ignores_take;
} ExportForm;

void export_form_show(ExportForm *form, const UiView *view);
