// The little of a picture's metadata that the decoders leave unread.
#pragma once

#include "shape/helper/file.h"

// The orientation in an EXIF block, with or without its "Exif" prefix, or 0.
int exif_orientation(Bytes exif);

// EXIF of a PNG or WebP file, and the ICC profile of a WebP, AVIF or HEIC file. Otherwise
// empty.
Bytes metadata_exif(Bytes file);
Bytes metadata_profile(Bytes file);

// True for a PNG, WebP, BMP or TIFF file that is cut off. Their loaders would show the part that is
// there.
bool metadata_promises_more(Bytes file);
