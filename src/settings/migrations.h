// What keeps a stored file as it was, where a later release changed a default or added a setting.
#pragma once

#include "settings/settings.h"

typedef enum { STORED_PRESET, STORED_TAKE } StoredKind;

// The format that this release writes. It reads every earlier one.
int stored_version(StoredKind kind);

// Adds to the settings of a file of `version` those that it leaves out and that meant something
// else in its day.
void migrate(StoredKind kind, int version, SettingsPatch *settings);
