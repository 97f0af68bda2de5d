#include "shape/helper/pictures/metadata.h"

enum { ORIENTATION_TAG = 0x112, PROFILE_TAG = 0x8773 };
enum { ENTRY_COUNT = 4, ENTRY_VALUE = 8 };

// The number of `size` bytes at `offset` within a tag's entry in the first directory, or 0.
static size_t tiff_field(Bytes tiff, unsigned tag, size_t offset, size_t size) {
    enum { ENTRY_BYTES = 12 };
    bool is_big_endian = bytes_match(tiff, 0, "MM");
    if (!is_big_endian && !bytes_match(tiff, 0, "II")) return 0;
    size_t directory = bytes_number(tiff, 4, 4, is_big_endian);
    size_t entries = bytes_number(tiff, directory, 2, is_big_endian);
    for (size_t i = 0; i < entries; i++) {
        size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (bytes_number(tiff, entry, 2, is_big_endian) == tag)
            return bytes_number(tiff, entry + offset, size, is_big_endian);
    }
    return 0;
}

int exif_orientation(Bytes exif) {
    if (bytes_match(exif, 0, "Exif")) exif = bytes_part(exif, 6, SIZE_MAX);
    return (int)tiff_field(exif, ORIENTATION_TAG, ENTRY_VALUE, 2);
}

static Bytes png_chunk(Bytes file, const char *name) {
    for (size_t at = 8; at < file.size;) {
        size_t size = bytes_number(file, at, 4, true);
        if (bytes_match(file, at + 4, name)) return bytes_part(file, at + 8, size);
        at += 12 + size;
    }
    return (Bytes){0};
}

static Bytes webp_chunk(Bytes file, const char *name) {
    if (!bytes_match(file, 8, "WEBP")) return (Bytes){0};
    for (size_t at = 12; at < file.size;) {
        size_t size = bytes_number(file, at + 4, 4, false);
        if (bytes_match(file, at, name)) return bytes_part(file, at + 8, size);
        at += 8 + size + size % 2;
    }
    return (Bytes){0};
}

// The contents of the first box of this name among `boxes`, as AVIF and HEIC nest them.
static Bytes heif_box(Bytes boxes, const char *name) {
    for (size_t at = 0; at < boxes.size;) {
        size_t size = bytes_number(boxes, at, 4, true);
        if (size < 8) break;
        if (bytes_match(boxes, at + 4, name)) return bytes_part(boxes, at + 8, size - 8);
        at += size;
    }
    return (Bytes){0};
}

Bytes metadata_exif(Bytes file) {
    return bytes_match(file, 1, "PNG") ? png_chunk(file, "eXIf") : webp_chunk(file, "EXIF");
}

Bytes metadata_profile(Bytes file) {
    if (!bytes_match(file, 4, "ftyp")) return webp_chunk(file, "ICCP");
    Bytes meta = bytes_part(heif_box(file, "meta"), 4, SIZE_MAX);
    // The box's kind follows its name, so it can be looked for as a longer name.
    return bytes_part(heif_box(heif_box(heif_box(meta, "iprp"), "ipco"), "colrprof"), 4, SIZE_MAX);
}

bool metadata_promises_more(Bytes file) {
    if (bytes_match(file, 1, "PNG")) return !png_chunk(file, "IEND").data;
    if (bytes_match(file, 8, "WEBP")) return bytes_number(file, 4, 4, false) + 8 > file.size;
    if (tiff_field(file, PROFILE_TAG, ENTRY_VALUE, 4) +
            tiff_field(file, PROFILE_TAG, ENTRY_COUNT, 4) >
        file.size)
        return true;
    bool is_bmp = bytes_match(file, 0, "BM") && bytes_number(file, 6, 4, false) == 0;
    return is_bmp && bytes_number(file, 2, 4, false) > file.size;
}
