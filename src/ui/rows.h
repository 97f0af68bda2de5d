// One row of the panel for any setting, chosen by its type in the table.
#pragma once

#include "ui/view.h"
#include "ui/widgets.h"

// What rows keep between passes. Zero is the initial state.
typedef struct {
    TextEdit edits[SETTING_COUNT];
    int stop; // the colour of a palette that the picker edits
} Rows;

typedef struct {
    Rows *rows;
    const Settings *settings;
    double most_particles; // where that slider ends; more can be typed
    UserSink sink;
    const UiView *view; // for drives; without it, a row shows none
} RowParams;

void row_of_setting(const RowParams *params, SettingId id);

// A choice as a bar of its own, without a label.
void row_of_segments(const RowParams *params, SettingId id);

// A row with `label` at its left. Returns the rest, for a control.
Box row_with_label(const char *label);

// A setting that cannot be changed, with the reason.
void row_greyed_out(SettingId id, const char *reason);
