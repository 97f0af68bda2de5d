// LAS 1.0 to 1.4, the ASPRS's format for laser scans.
#include "shape/helper/models/model.h"
#include "shape/helper/models/numbers.h"

// Where the header has these.
enum { MINOR_VERSION = 25, POINTS_AT = 96, FORMAT = 104, RECORD_BYTES = 105, OLD_COUNT = 107 };
enum { SCALES = 131, OFFSETS = 155, LEAST_HEADER_BYTES = 227, COUNT = 247 };

enum { COMPRESSED = 0xc0, FIRST_NEW_FORMAT = 6, LEAST_RECORD_BYTES = 20 };

// Points that the surveyor has marked as noise, or as withheld.
static bool is_struck_out(const uint8_t *record, unsigned format) {
    enum { LOW_NOISE = 7, HIGH_NOISE = 18 };
    bool is_new = format >= FIRST_NEW_FORMAT;
    int class = is_new ? record[16] : record[15] & 31;
    return class == LOW_NOISE || class == HIGH_NOISE || record[15] & (is_new ? 4 : 128);
}

bool las_read(const ModelFile *file, Mesh *mesh, GError **error) {
    static const size_t colour_places[] = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
    Bytes header = file->bytes;
    if (!bytes_match(header, 0, "LASF"))
        return error_fail(error, "it is no LAS point cloud; export it again");
    if (header.size < LEAST_HEADER_BYTES) return file_is_cut_off(error);
    unsigned format = header.data[FORMAT];
    if (format & COMPRESSED) return error_fail(error, "LAZ is not read; unpack it to LAS");
    size_t width = bytes_number(header, RECORD_BYTES, 2, false);
    if (format >= G_N_ELEMENTS(colour_places) ||
        width < MAX(LEAST_RECORD_BYTES, colour_places[format] + 6))
        return error_fail(error, "its point format %u makes no sense; export it again", format);
    uint64_t count = header.data[MINOR_VERSION] >= 4 ? bytes_number(header, COUNT, 8, false) : 0;
    if (count == 0) count = bytes_number(header, OLD_COUNT, 4, false);
    if (!mesh_check_size(count, 0, error)) return false;
    Bytes points = bytes_part(header, bytes_number(header, POINTS_AT, 4, false), SIZE_MAX);
    if (!points.data || points.size < count * width) return file_is_cut_off(error);

    mesh->up = UP_Z;
    g_autoptr(GArray) colours = g_array_new(false, false, sizeof(vec3));
    for (size_t i = 0; i < count; i++) {
        const uint8_t *record = points.data + i * width;
        progress_report_rarely(file->progress, i, count);
        if (is_struck_out(record, format)) continue;
        double point[3];
        vec3 colour;
        for (size_t axis = 0; axis < 3; axis++) {
            point[axis] = number_at(record + 4 * axis, (NumberType){4, .is_signed = true}) *
                              number_at(header.data + SCALES + 8 * axis, FLOAT64) +
                          number_at(header.data + OFFSETS + 8 * axis, FLOAT64);
            colour[axis] = (float)number_at(record + colour_places[format] + 2 * axis,
                                            (NumberType){.bytes = 2});
        }
        mesh_add_vertex(mesh, point);
        if (colour_places[format]) g_array_append_val(colours, colour);
    }
    mesh_colour_vertices(mesh, 0, colours, 255);
    return true;
}
