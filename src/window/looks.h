// The window's presets: loading, saving and tidying them, and following the file of the one in use.
#pragma once

#include "window/state.h"

// `seconds` may be USUAL_TRANSITION.
void looks_load(Window *window, const char *source, float seconds, GError **error);

// Whenever this preset's file is saved, what has changed in it is applied. NULL ends that.
void looks_watch(Window *window, const char *source);
void looks_tend(Window *window);

// Each asks before it replaces or deletes a preset.
void looks_save(Window *window, const Command *command, GError **error);
void looks_delete(Window *window, const Command *command, GError **error);

void looks_rename(const Command *command, GError **error);
void looks_surprise(Window *window);
void looks_crossfade(Window *window, double position);
