// Flags and settings as one list, for the help, the manual page and completion.
#pragma once

#include "base/error.h"

typedef struct {
    const char *heading; // of the group that begins here, or NULL
    const char *name, *summary;
    char letter; // of the short form, or 0
    char *value; // the placeholder, or NULL when it takes none
    char *words; // values to offer, separated by spaces, or NULL
    char *help;  // the summary, with the range and the default
    bool takes_file;
} HelpEntry;

// An array of HelpEntry. Free with g_array_unref.
GArray *help_entries(void);

// The built-in palettes' names, separated by `separator`. Free with g_free.
char *help_palette_names(const char *separator);
