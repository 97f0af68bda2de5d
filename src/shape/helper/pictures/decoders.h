// The decoders behind picture.h. They leave a picture as it is stored.
#pragma once

#include "shape/helper/pictures/picture.h"

typedef struct {
    Picture picture;
    int orientation; // EXIF's, 1 to 8; anything else is upright
    GBytes *profile; // ICC, or NULL
    bool is_cmyk;    // the four channels are inks, 255 for none
    bool is_reduced; // the file holds more detail
} Decoded;

// These may decode at a smaller size that still meets the wish. Even on failure, the caller
// frees what is in `decoded`.
bool jpeg_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded, GError **error);
bool pixbuf_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded,
                   GError **error);
bool tiff_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded, GError **error);

// Refuses a picture of more than MOST_MEGAPIXELS, and makes room for any other.
bool picture_check_size(Size size, GError **error);

// The wish for a picture that is stored in this orientation.
PictureWish picture_wish_stored(PictureWish wish, int orientation);
