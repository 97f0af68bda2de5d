// A CMYK TIFF goes to libtiff directly, since gdk-pixbuf drops its inks before its profile can be
// applied. Any other goes to gdk-pixbuf.
#include "shape/helper/pictures/decoders.h"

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

static TIFF *open_inks(Cursor *cursor) {
    TIFF *tiff = TIFFClientOpen("", "rm", cursor, read_bytes, read_bytes, seek, leave_open, size_of,
                                NULL, NULL);
    if (tiff && !has_plain_inks(tiff)) TIFFClose(g_steal_pointer(&tiff));
    return tiff;
}

static bool read_inks(TIFF *tiff, Progress progress, Decoded *decoded, GError **error) {
    uint32_t width = 0, height = 0, profile_bytes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    Size size = {(int)MIN(width, INT_MAX), (int)MIN(height, INT_MAX)};
    if (!picture_check_size(size, error)) return false;
    void *profile = NULL;
    if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_bytes, &profile))
        decoded->profile = g_bytes_new(profile, profile_bytes);
    decoded->orientation = (int)field_of(tiff, TIFFTAG_ORIENTATION);
    decoded->is_cmyk = true;
    decoded->picture = (Picture){size, g_new(Rgba, pixels_in(size))};

    bool is_deep = field_of(tiff, TIFFTAG_BITSPERSAMPLE) == 16;
    g_autofree uint16_t *row = g_malloc((size_t)TIFFScanlineSize(tiff));
    uint8_t *ink = (uint8_t *)decoded->picture.pixels;
    for (uint32_t y = 0; y < height; y++) {
        if (TIFFReadScanline(tiff, row, y, 0) < 0) return file_is_cut_off(error);
        for (size_t i = 0; i < 4 * (size_t)width; i++)
            *ink++ = (uint8_t)(255 - (is_deep ? row[i] >> 8 : ((uint8_t *)row)[i]));
        progress_report(progress, y, height);
    }
    return true;
}

bool tiff_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded,
                 GError **error) {
    Cursor cursor = {file, 0};
    TIFF *tiff = open_inks(&cursor);
    if (tiff) {
        bool is_read = read_inks(tiff, progress, decoded, error);
        TIFFClose(tiff);
        return is_read;
    }
    if (!pixbuf_decode(file, wish, progress, decoded, error)) return false;
    Rgba *pixels = decoded->picture.pixels; // libtiff has multiplied their colours by their alpha
    for (size_t i = 0; i < pixels_in(decoded->picture.size); i++)
        pixels[i] = rgba_straightened(pixels[i]);
    return true;
}
