// Niantic's .spz: a column of bytes for each property of the splats. Versions 2 and 3 are one gzip
// stream, and version 4 has a Zstandard stream for each column.
#include "shape/helper/models/model.h"
#include "shape/helper/models/scans/gaussians.h"
#include "shape/helper/notes.h"

#include <gio/gio.h>
#include <zstd.h>

enum { POSITIONS, OPACITIES, COLOURS, SIZES, ROTATIONS, COLUMNS };
enum { OLD_HEADER_BYTES = 16, HAS_EXTENSIONS = 2 };

typedef struct {
    uint64_t version, count, fraction_bits;
    size_t widths[COLUMNS]; // bytes a splat
    uint8_t *columns[COLUMNS];
} Packed;

static void packed_destroy(Packed *packed) {
    for (int i = 0; i < COLUMNS; i++) g_free(packed->columns[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packed, packed_destroy)

static bool is_damaged(GError **error) {
    return error_fail(error, "the file is damaged or cut off, or is no SPZ; download it again");
}

static bool read_header(Bytes header, Packed *packed, GError **error) {
    if (!bytes_match(header, 0, "NGSP") || header.size < OLD_HEADER_BYTES) return is_damaged(error);
    uint64_t version = bytes_number(header, 4, 4, false);
    *packed = (Packed){version, bytes_number(header, 8, 4, false), header.data[13],
                       .widths = {9, 1, 3, 3, version >= 3 ? 4 : 3}};
    if (version < 2 || version > 4)
        return error_fail(error, "version %u of SPZ is not read; export it as PLY",
                          (unsigned)version);
    if (header.data[14] & HAS_EXTENSIONS) note_warning("its SPZ extensions are not read");
    if (!mesh_check_size(packed->count, 0, error)) return false;
    for (int i = 0; i < COLUMNS; i++)
        packed->columns[i] = g_malloc(packed->count * packed->widths[i] + 1);
    return true;
}

static bool inflate_exactly(GConverter *inflater, Bytes *rest, uint8_t *into, size_t size) {
    enum { PORTION = 1 << 24 };
    while (size > 0) {
        size_t read = 0, written = 0;
        if (rest->size == 0 ||
            g_converter_convert(inflater, rest->data, MIN(rest->size, PORTION), into,
                                MIN(size, PORTION), G_CONVERTER_NO_FLAGS, &read, &written,
                                NULL) == G_CONVERTER_ERROR ||
            read + written == 0)
            return false;
        *rest = bytes_part(*rest, read, SIZE_MAX);
        into += written;
        size -= written;
    }
    return true;
}

static bool unpack_gzip(Bytes file, Packed *packed, GError **error) {
    g_autoptr(GConverter) inflater =
        G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    uint8_t header[OLD_HEADER_BYTES];
    if (!inflate_exactly(inflater, &file, header, sizeof header)) return is_damaged(error);
    if (!read_header((Bytes){header, sizeof header}, packed, error)) return false;
    for (int i = 0; i < COLUMNS; i++)
        if (!inflate_exactly(inflater, &file, packed->columns[i],
                             packed->count * packed->widths[i]))
            return is_damaged(error);
    return true;
}

static bool unpack_zstd(Bytes file, Packed *packed, GError **error) {
    enum { ENTRY_BYTES = 16 };
    if (!read_header(file, packed, error)) return false;
    size_t contents = bytes_number(file, 16, 4, false);
    Bytes rest =
        bytes_part(file, contents + ENTRY_BYTES * bytes_number(file, 15, 1, false), SIZE_MAX);
    for (size_t i = 0; i < COLUMNS; i++) {
        Bytes stream =
            bytes_part(rest, 0, bytes_number(file, contents + ENTRY_BYTES * i, 8, false));
        size_t size = packed->count * packed->widths[i];
        if (ZSTD_decompress(packed->columns[i], size, stream.data, stream.size) != size)
            return is_damaged(error);
        rest = bytes_part(rest, stream.size, SIZE_MAX);
    }
    return true;
}

static void unpack_rotation(Bytes bytes, double rotation[4]) {
    double kept[3], xyzw[4];
    uint64_t bits = bytes_number(bytes, 0, 4, false);
    for (unsigned i = 0; i < 3; i++) {
        uint64_t part = bits >> (20 - 10 * i);
        kept[i] = bytes.size == 3 ? bytes.data[i] / 127.5 - 1
                                  : (double)(part & 511) / 511 / (part & 512 ? -G_SQRT2 : G_SQRT2);
    }
    splat_complete_rotation(kept, bytes.size == 3 ? 3 : (unsigned)(bits >> 30), xyzw);
    for (int i = 0; i < 4; i++) rotation[i] = xyzw[(i + 3) % 4];
}

bool spz_read(const ModelFile *file, Mesh *mesh, GError **error) {
    g_auto(Packed) packed = {0};
    if (!(bytes_match(file->bytes, 0, "NGSP") ? unpack_zstd : unpack_gzip)(file->bytes, &packed,
                                                                           error))
        return false;
    double unit = ldexp(1, -(int)packed.fraction_bits), sizes[256];
    for (int code = 0; code < 256; code++) sizes[code] = exp(code / 16. - 10);
    for (size_t i = 0; i < packed.count; i++) {
        SplatRecord splat = {.opacity = packed.columns[OPACITIES][i] / 255.};
        for (size_t axis = 0; axis < 3; axis++) {
            const uint8_t *fixed = packed.columns[POSITIONS] + 9 * i + 3 * axis;
            splat.position[axis] = (fixed[0] + 256 * fixed[1] + 65536 * (int8_t)fixed[2]) * unit;
            splat.size[axis] = sizes[packed.columns[SIZES][3 * i + axis]];
            splat.colour[axis] =
                splat_channel((packed.columns[COLOURS][3 * i + axis] / 255. - 0.5) / 0.15);
        }
        size_t width = packed.widths[ROTATIONS];
        unpack_rotation((Bytes){packed.columns[ROTATIONS] + width * i, width}, splat.rotation);
        mesh_add_splat(mesh, &splat);
        progress_report_rarely(file->progress, i, packed.count);
    }
    return true;
}
