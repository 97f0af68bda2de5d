// What a load learns beside its product: the other files that it looked for, and what it left out.
// The helper does one job, so there is one set of notes.
#pragma once

#include "shape/load.h"

void note_file(const char *path);

// A clause such as "the texture wood.png is missing". The same clause twice counts once.
void note_warning(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Fills `files_read` and `warning`, and leaves the notes empty.
void notes_move(Loaded *loaded);

// Makes one line of valid UTF-8, in place: a decoder may quote a file's bytes.
void line_clean(char *line);
