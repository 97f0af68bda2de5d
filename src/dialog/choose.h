// The system's dialog for opening files.
#pragma once

#include "base/error.h"

// Waits for the user, and prints the chosen paths, one a line. Choosing none is no failure.
bool choose_files(const char *title, bool takes_several, GError **error);
