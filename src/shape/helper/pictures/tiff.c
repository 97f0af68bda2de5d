// A TIFF goes to libtiff directly. gdk-pixbuf drops a CMYK one's inks before its profile can be
// applied and, with glycin, reads fewer kinds.
#include "shape/helper/pictures/decoders.h"
#include "shape/helper/pictures/metadata.h"

#include <tiffio.h>

typedef struct {
    Bytes file;
    size_t at;
} Cursor;

static tmsize_t read_bytes(thandle_t handle, void *into, tmsize_t size) {
    Cursor *cursor = handle;
    Bytes part = bytes_part(cursor->file, cursor->at, (size_t)size);
    if (part.size) memcpy(into, part.data, part.size);
    cursor->at += part.size;
    return (tmsize_t)part.size;
}

static toff_t size_of(thandle_t handle) {
    return ((Cursor *)handle)->file.size;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    Cursor *cursor = handle;
    cursor->at = offset + (origin == SEEK_SET   ? 0
                           : origin == SEEK_CUR ? cursor->at
                                                : size_of(handle));
    return cursor->at;
}

static int leave_open(thandle_t handle G_GNUC_UNUSED) {
    return 0;
}

static unsigned field_of(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static bool has_plain_inks(TIFF *tiff) {
    unsigned bits = field_of(tiff, TIFFTAG_BITSPERSAMPLE);
    return field_of(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED &&
           field_of(tiff, TIFFTAG_SAMPLESPERPIXEL) == 4 &&
           field_of(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG && !TIFFIsTiled(tiff) &&
           (bits == 8 || bits == 16);
}

static bool read_inks(TIFF *tiff, Progress progress, Picture *picture, GError **error) {
    bool is_deep = field_of(tiff, TIFFTAG_BITSPERSAMPLE) == 16;
    g_autofree uint16_t *row = g_malloc((size_t)TIFFScanlineSize(tiff));
    uint8_t *ink = (uint8_t *)picture->pixels;
    for (uint32_t y = 0; y < (uint32_t)picture->size.height; y++) {
        if (TIFFReadScanline(tiff, row, y, 0) < 0) return file_is_cut_off(error);
        for (size_t i = 0; i < 4 * (size_t)picture->size.width; i++)
            *ink++ = (uint8_t)(255 - (is_deep ? row[i] >> 8 : ((uint8_t *)row)[i]));
        progress_report(progress, y, (size_t)picture->size.height);
    }
    return true;
}

// Asked for the file's own orientation, libtiff leaves the rows as they are stored.
static bool read_colours(TIFF *tiff, int orientation, Picture *picture, GError **error) {
    char cause[1024] = "";
    if (!TIFFRGBAImageOK(tiff, cause))
        return error_fail(error, "this kind of TIFF cannot be read (%s); save it as a PNG", cause);
    uint32_t *packed = (void *)picture->pixels;
    if (!TIFFReadRGBAImageOriented(tiff, (uint32_t)picture->size.width,
                                   (uint32_t)picture->size.height, packed, orientation, true))
        return file_is_cut_off(error);
    for (size_t i = 0; i < pixels_in(picture->size); i++) {
        packed[i] = GUINT32_TO_LE(packed[i]);
        picture->pixels[i] = rgba_straightened(picture->pixels[i]); // it has multiplied by alpha
    }
    return true;
}

static bool read_picture(TIFF *tiff, Progress progress, Decoded *decoded, GError **error) {
    uint32_t width = 0, height = 0, profile_bytes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    Size size = {(int)MIN(width, INT_MAX), (int)MIN(height, INT_MAX)};
    if (!picture_check_size(size, error)) return false;
    void *profile = NULL;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_bytes, &profile))
        decoded->profile = g_bytes_new(profile, profile_bytes);
    decoded->orientation = (int)field_of(tiff, TIFFTAG_ORIENTATION);
    decoded->is_cmyk = has_plain_inks(tiff);
    decoded->picture = (Picture){size, g_new0(Rgba, pixels_in(size))};
    return decoded->is_cmyk ? read_inks(tiff, progress, &decoded->picture, error)
                            : read_colours(tiff, decoded->orientation, &decoded->picture, error);
}

bool tiff_decode(Bytes file, PictureWish wish G_GNUC_UNUSED, Progress progress, Decoded *decoded,
                 GError **error) {
    if (metadata_promises_more(file)) return file_is_cut_off(error);
    Cursor cursor = {file, 0};
    TIFF *tiff = TIFFClientOpen("", "rm", &cursor, read_bytes, read_bytes, seek, leave_open,
                                size_of, NULL, NULL);
    if (!tiff) return file_is_cut_off(error);
    bool is_read = read_picture(tiff, progress, decoded, error);
    TIFFClose(tiff);
    return is_read;
}
