// The settings that a window keeps from one start to the next, in ~/.config/curlfield/last.ini.
//
// A start that uses them leaves a mark, which it removes once it has run well. The next start to
// find the mark puts the file aside, so settings that crash or hang are tried only once.
#pragma once

#include "settings/settings.h"

// Leaves `remembered` empty if there are none. Fails, and puts them aside, if they cannot be read
// or did not get through the last start.
bool remembered_load(SettingsPatch *remembered, GError **error);

// For a run that keeps nothing: leaves no mark, and is empty if they cannot be read.
SettingsPatch remembered_peek(void);

// The start has run well.
void remembered_confirm(void);

// Puts them aside as last-failed.ini, and makes `error`, the reason, say so. Returns false.
bool remembered_reject(GError **error);

bool remembered_save(const SettingsPatch *remembered, GError **error);
