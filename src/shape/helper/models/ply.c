// PLY is read here and not by assimp, which hangs on a header that is cut off and takes a body that
// is cut off for a whole one.
#include "shape/helper/models/model.h"
#include "shape/helper/models/ply_header.h"

#include <math.h>

typedef struct {
    const PlyHeader *header;
    Mesh *mesh;
    uint32_t texture;
    uint32_t vertex_count; // that faces may name
    size_t at;             // in the body
    bool has_ended, has_nonsense;
    double origin[3]; // the first vertex: surveys have coordinates too large for a float

    // The row that was read last.
    double values[PLY_ROLES];
    GArray *corners, *corner_uvs; // of double
} Reader;

static double read_word(Reader *reader) {
    Bytes body = reader->header->body;
    while (reader->at < body.size && g_ascii_isspace(body.data[reader->at])) reader->at++;
    char word[64];
    size_t length = 0;
    for (; reader->at < body.size && !g_ascii_isspace(body.data[reader->at]); reader->at++) {
        char letter = (char)body.data[reader->at];
        if (length < sizeof word - 1) word[length++] = (char)(letter == ',' ? '.' : letter);
    }
    word[length] = '\0';
    char *end = NULL;
    double value = g_ascii_strtod(word, &end);
    reader->has_ended |= length == 0;
    reader->has_nonsense |= end != word + length;
    return value;
}

static double read_number(Reader *reader, PlyType type) {
    const PlyHeader *header = reader->header;
    if (header->encoding == PLY_ASCII) return read_word(reader);
    uint64_t bits =
        bytes_number(header->body, reader->at, type.bytes, header->encoding == PLY_BIG_ENDIAN);
    reader->at += type.bytes;
    reader->has_ended |= reader->at > header->body.size;
    if (type.is_real) {
        union {
            uint32_t bits;
            float value;
        } single = {(uint32_t)bits};
        union {
            uint64_t bits;
            double value;
        } wide = {bits};
        return type.bytes == 4 ? single.value : wide.value;
    }
    uint64_t sign = type.is_signed ? UINT64_C(1) << 8 * type.bytes >> 1 : 0;
    return (double)(int64_t)((bits ^ sign) - sign);
}

static void read_list(Reader *reader, const PlyProperty *property) {
    enum { LONGEST_LIST = 1 << 20 };
    GArray *list = property->role == PLY_CORNERS      ? reader->corners
                   : property->role == PLY_CORNER_UVS ? reader->corner_uvs
                                                      : NULL;
    double length = read_number(reader, property->length_type);
    reader->has_nonsense |= !(length >= 0 && length <= LONGEST_LIST);
    if (reader->has_nonsense) return;
    if (list) g_array_set_size(list, (unsigned)length);
    for (unsigned i = 0; i < (unsigned)length && !reader->has_ended; i++) {
        double value = read_number(reader, property->type);
        if (list) g_array_index(list, double, i) = value;
    }
}

static void read_row(Reader *reader, const PlyElement *element) {
    for (int i = 0; i < element->property_count; i++) {
        const PlyProperty *property = &element->properties[i];
        if (property->length_type.bytes)
            read_list(reader, property);
        else
            reader->values[property->role] =
                read_number(reader, property->type) * property->scale + property->bias;
    }
}

// What a float cannot hold becomes NaN, and is dropped with its triangles later.
static float narrow(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}

static Rgba colour_of_row(const Reader *reader) {
    const double *rgb = &reader->values[PLY_RED];
    return (Rgba){byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]), 255};
}

static void add_vertex(Reader *reader) {
    const double *values = reader->values;
    Vertex vertex = {.uv = {narrow(values[PLY_U]), narrow(values[PLY_V])},
                     .colour = colour_of_row(reader)};
    vec3 normal;
    for (int axis = 0; axis < 3; axis++) {
        double coordinate = values[PLY_X + axis];
        if (reader->vertex_count == 0 && isfinite(coordinate)) reader->origin[axis] = coordinate;
        vertex.position[axis] = narrow(coordinate - reader->origin[axis]);
        normal[axis] = narrow(values[PLY_NORMAL_X + axis]);
    }
    vertex_set_normal(&vertex, normal);
    g_array_append_val(reader->mesh->vertices, vertex);
    reader->vertex_count = reader->mesh->vertices->len;
}

// The vertex for a corner of the face. A face with a colour or a mapping of its own gets a copy.
static uint32_t corner_of_face(Reader *reader, const PlyElement *element, unsigned corner) {
    double named = g_array_index(reader->corners, double, corner);
    reader->has_nonsense |= !(named >= 0 && named < reader->vertex_count);
    if (reader->has_nonsense) return 0;
    bool has_uv = reader->texture && reader->corner_uvs->len == 2 * reader->corners->len;
    if (!has_uv && !element->has[PLY_RED]) return (uint32_t)named;
    Vertex copy = *mesh_vertex(reader->mesh, (uint32_t)named);
    if (element->has[PLY_RED]) copy.colour = colour_of_row(reader);
    for (unsigned i = 0; has_uv && i < 2; i++)
        copy.uv[i] = narrow(g_array_index(reader->corner_uvs, double, 2 * corner + i));
    return g_array_append_val(reader->mesh->vertices, copy)->len - 1;
}

static void add_face(Reader *reader, const PlyElement *element) {
    Triangle fan = {.texture = reader->texture};
    for (unsigned corner = 0; corner < reader->corners->len; corner++) {
        fan.corners[1] = fan.corners[2];
        fan.corners[corner == 0 ? 0 : 2] = corner_of_face(reader, element, corner);
        if (corner >= 2) g_array_append_val(reader->mesh->triangles, fan);
    }
}

static bool read_element(Reader *reader, const PlyElement *element, Progress progress,
                         GError **error) {
    if (element->kind == PLY_VERTEX && !(element->has[PLY_X] && element->has[PLY_Y]))
        return error_fail(error, "its vertices have no x and y; export it again");
    Mesh *mesh = reader->mesh;
    mesh->has_colour |= element->kind != PLY_OTHER && element->has[PLY_RED];
    for (PlyRole role = 0; role < PLY_ROLES; role++)
        reader->values[role] = role >= PLY_RED && role <= PLY_BLUE;
    for (uint64_t row = 0; row < element->count && element->property_count > 0; row++) {
        read_row(reader, element);
        if (reader->has_ended) return file_is_cut_off(error);
        if (element->kind == PLY_VERTEX) add_vertex(reader);
        if (element->kind == PLY_FACE && !reader->has_nonsense) add_face(reader, element);
        if (reader->has_nonsense)
            return error_fail(error, "%s %" G_GUINT64_FORMAT " holds a bad number; export it again",
                              element->kind == PLY_VERTEX ? "vertex"
                              : element->kind == PLY_FACE ? "face"
                                                          : "row",
                              row + 1);
        if (!mesh_check_size(mesh->vertices->len, mesh->triangles->len, error)) return false;
        if (row % 65536 == 0) progress_report(progress, reader->at, reader->header->body.size);
    }
    return true;
}

bool ply_read(const char *path, Bytes file, Progress progress, Mesh *mesh, GError **error) {
    g_autofree PlyHeader *header = g_new0(PlyHeader, 1);
    if (!ply_read_header(file, header, error)) return false;
    const PlyElement *elements = header->elements;
    for (int i = 0; i < header->element_count; i++)
        if (!mesh_check_size(elements[i].kind == PLY_VERTEX ? elements[i].count : 0,
                             elements[i].kind == PLY_FACE ? elements[i].count : 0, error))
            return false;

    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) corner_uvs = g_array_new(false, false, sizeof(double));
    Reader reader = {.header = header, .mesh = mesh, .corners = corners, .corner_uvs = corner_uvs};
    if (header->texture[0])
        reader.texture = mesh_add_texture_file(mesh, path, header->texture, false);
    for (int i = 0; i < header->element_count; i++)
        if (!read_element(&reader, &elements[i], progress, error)) return false;
    return true;
}
