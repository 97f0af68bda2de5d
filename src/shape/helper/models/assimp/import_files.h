// Files as assimp sees them: mapped, without a byte-order mark, and with progress as they are read.
#pragma once

#include "shape/helper/file.h"
#include "shape/helper/progress.h"

#include <assimp/cfileio.h>

typedef struct {
    // Assimp chooses its importer by extension, so it may know the model under another name.
    const char *model_name;
    Bytes model;
    Progress progress;
} ImportFiles;

// `files` must outlive the result.
struct aiFileIO import_files_open(ImportFiles *files);
