// PLY: meshes, point clouds and Gaussian splats.
#include "shape/helper/models/model.h"
#include "shape/helper/models/scans/ply_splats.h"

typedef struct {
    const ModelFile *file;
    const PlyHeader *header;
    Mesh *mesh;
    uint32_t vertex_count; // that faces may name
    GArray *chunks;        // of PlyChunk
    GArray *colours;       // of vec3, for the vertices that the element in hand has added
    Bytes rest;
    bool has_ended, has_nonsense;

    // The row that was read last. Its lists are the start of these arrays.
    double values[PLY_ROLES];
    GArray *corners, *corner_uvs; // of uint32_t and float
    uint32_t corner_count, uv_count;
} Reader;

// Stands for a corner that is no index, such as the -1 that ends a strip.
static const uint32_t NO_CORNER = UINT32_MAX;

static inline double read_number(Reader *reader, NumberType type) {
    Bytes *rest = &reader->rest;
    double number = 0;
    if (reader->header->encoding == PLY_ASCII) {
        if (!take_number(rest, true, &number) || (rest->size > 0 && !is_blank(*rest->data)))
            *(rest->size > 0 ? &reader->has_nonsense : &reader->has_ended) = true;
    } else if (rest->size < type.bytes) {
        reader->has_ended = true;
    } else {
        number = number_at(rest->data, type);
        skip_bytes(rest, type.bytes);
    }
    return number;
}

static void read_list(Reader *reader, const PlyProperty *property) {
    double named = read_number(reader, property->length_type);
    reader->has_nonsense |= !(named >= 0 && named <= MOST_VERTICES);
    reader->has_ended |= !reader->has_nonsense && named > (double)reader->rest.size;
    if (reader->has_nonsense || reader->has_ended) return;
    uint32_t length = (uint32_t)named;
    bool are_corners = property->role == PLY_CORNERS, are_uvs = property->role == PLY_CORNER_UVS;
    GArray *list = are_corners ? reader->corners : reader->corner_uvs;
    if ((are_corners || are_uvs) && list->len < length) g_array_set_size(list, length);
    if (are_corners) reader->corner_count = length;
    if (are_uvs) reader->uv_count = length;
    for (uint32_t i = 0; i < length; i++) {
        double value = read_number(reader, property->type);
        if (are_corners)
            g_array_index(list, uint32_t, i) =
                value >= 0 && value < NO_CORNER ? (uint32_t)value : NO_CORNER;
        if (are_uvs) g_array_index(list, float, i) = narrow(value);
    }
}

static bool has_fixed_rows(const Reader *reader, const PlyElement *element) {
    return reader->header->encoding != PLY_ASCII && !element->has_list;
}

static void read_row(Reader *reader, const PlyElement *element) {
    const PlyProperty *property = element->properties, *end = property + element->property_count;
    if (has_fixed_rows(reader, element)) {
        for (; property < end; property++)
            if (property->role != PLY_IGNORED)
                reader->values[property->role] =
                    number_at(reader->rest.data + property->offset, property->type);
        skip_bytes(&reader->rest, element->row_bytes);
    }
    for (; property < end; property++) {
        if (property->length_type.bytes)
            read_list(reader, property);
        else
            reader->values[property->role] = read_number(reader, property->type);
    }
}

static void add_colour(Reader *reader, const PlyElement *element) {
    const double *rgb = reader->values + PLY_COLOUR, *harmonic = reader->values + PLY_HARMONIC;
    vec3 colour;
    for (int c = 0; c < 3; c++)
        colour[c] = narrow(element->has[PLY_COLOUR] ? rgb[c] : MIN(splat_channel(harmonic[c]), 1));
    g_array_append_val(reader->colours, colour);
}

static bool holds_splats(const PlyElement *element) {
    return element->has[PLY_PACKED_POSITION] ||
           (element->has[PLY_HARMONIC] && element->has[PLY_OPACITY] && element->has[PLY_LOG_SIZE]);
}

static void add_vertex(Reader *reader, const PlyElement *element) {
    const double *values = reader->values;
    uint32_t chunk = reader->vertex_count++ / PLY_SPLATS_IN_CHUNK;
    if (holds_splats(element)) {
        bool is_packed = element->has[PLY_PACKED_POSITION];
        reader->has_nonsense |= is_packed && chunk >= reader->chunks->len;
        if (reader->has_nonsense) return;
        SplatRecord splat =
            is_packed ? ply_packed_splat(values, &g_array_index(reader->chunks, PlyChunk, chunk))
                      : ply_splat(values);
        mesh_add_splat(reader->mesh, &splat);
        return;
    }
    Vertex *vertex = mesh_add_vertex(reader->mesh, values + PLY_POSITION);
    for (int i = 0; i < 2; i++) vertex->uv[i] = narrow(values[PLY_UV + i]);
    if (element->has[PLY_NORMAL]) normal_set(vertex->normal, values + PLY_NORMAL);
    if (element->has[PLY_COLOUR] || element->has[PLY_HARMONIC]) add_colour(reader, element);
}

// A face with a colour or a mapping of its own gets copies of its vertices.
static void add_face(Reader *reader, const PlyElement *element, uint32_t *corners, uint32_t count) {
    Mesh *mesh = reader->mesh;
    double texture = reader->values[PLY_TEXTURE] + 1;
    uint32_t material = texture >= 1 && texture < mesh->materials.list->len ? (uint32_t)texture : 0;
    bool has_uvs = material && reader->uv_count == 2 * count;
    for (uint32_t i = 0; i < count; i++) {
        reader->has_nonsense |= corners[i] >= reader->vertex_count;
        if (reader->has_nonsense) return;
        if (!has_uvs && !element->has[PLY_COLOUR]) continue;
        Vertex copy = *mesh_vertex(mesh, corners[i]);
        if (has_uvs)
            memcpy(copy.uv, &g_array_index(reader->corner_uvs, float, 2 * i), sizeof copy.uv);
        if (element->has[PLY_COLOUR]) add_colour(reader, element);
        corners[i] = g_array_append_val(mesh->vertices, copy)->len - 1;
    }
    mesh_add_polygon(mesh, corners, count, material);
}

static void add_strips(Reader *reader, const PlyElement *element) {
    for (uint32_t i = 2; i < reader->corner_count; i++) {
        uint32_t corners[3];
        memcpy(corners, &g_array_index(reader->corners, uint32_t, i - 2), sizeof corners);
        if (corners[0] != NO_CORNER && corners[1] != NO_CORNER && corners[2] != NO_CORNER)
            add_face(reader, element, corners, 3);
    }
}

static void add_row(Reader *reader, const PlyElement *element) {
    const double *values = reader->values;
    if (element->kind == PLY_VERTEX) {
        add_vertex(reader, element);
    } else if (element->kind == PLY_FACE) {
        add_face(reader, element, (uint32_t *)reader->corners->data, reader->corner_count);
    } else if (element->kind == PLY_STRIP) {
        add_strips(reader, element);
    } else if (element->kind == PLY_EDGE && element->has[PLY_ENDS]) {
        uint32_t ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = values[PLY_ENDS + i] >= 0 ? (uint32_t)MIN(values[PLY_ENDS + i], NO_CORNER)
                                                : NO_CORNER;
        add_face(reader, element, ends, 2);
    } else if (element->kind == PLY_CHUNK) {
        g_array_append_vals(reader->chunks, values + PLY_LEAST, 1);
    }
}

static void begin_element(Reader *reader) {
    for (PlyRole role = 0; role < PLY_ROLES; role++) reader->values[role] = 0;
    for (int c = 0; c < 3; c++)
        reader->values[PLY_MOST + 6 + c] = 1;     // older chunks have no colours
    reader->values[PLY_LOG_SIZE + 2] = -INFINITY; // flat splats have two sizes
    reader->corner_count = reader->uv_count = 0;
    g_array_set_size(reader->colours, 0);
}

// Moves past the element's rows. Unless `is_kept`, that is all.
static bool read_element(Reader *reader, const PlyElement *element, bool is_kept, GError **error) {
    static const char *const names[] = {"chunk", "vertex", "face", "strip", "edge", "row"};
    if (element->property_count == 0) return true;
    if (has_fixed_rows(reader, element)) {
        if (element->count > reader->rest.size / element->row_bytes) return file_is_cut_off(error);
        if (!is_kept) skip_bytes(&reader->rest, element->count * element->row_bytes);
        if (!is_kept) return true;
    }
    Mesh *mesh = reader->mesh;
    uint32_t first = mesh->vertices->len;
    begin_element(reader);
    for (uint64_t row = 0; row < element->count; row++) {
        read_row(reader, element);
        if (reader->has_ended) return file_is_cut_off(error);
        if (is_kept && !reader->has_nonsense) add_row(reader, element);
        if (reader->has_nonsense)
            return error_fail(error, "%s %" G_GUINT64_FORMAT " holds a bad number; export it again",
                              names[element->kind], row + 1);
        if (row % 4096 != 0 && row + 1 < element->count) continue;
        if (!mesh_check_size(mesh->vertices->len, mesh->faces->len, error)) return false;
        model_report(reader->file, reader->rest);
    }
    mesh_colour_vertices(mesh, first, reader->colours, element->has_whole_colours ? 255 : 1);
    return true;
}

static bool check_elements(const PlyHeader *header, Mesh *mesh, GError **error) {
    int vertex_elements = 0;
    for (const PlyElement *element = header->elements;
         element < header->elements + header->element_count; element++) {
        bool is_vertex = element->kind == PLY_VERTEX;
        if (!mesh_check_size(is_vertex ? element->count : 0,
                             element->kind == PLY_FACE ? element->count : 0, error))
            return false;
        if (!is_vertex) continue;
        if (++vertex_elements > 1)
            return error_fail(error, "it has two lists of vertices; export it again");
        if (!element->has[PLY_PACKED_POSITION] &&
            !(element->has[PLY_POSITION] && element->has[PLY_POSITION + 1]))
            return error_fail(error, "its vertices have no x and y; export it again");
        if (holds_splats(element)) mesh->up = UP_MINUS_Y;
    }
    return true;
}

// An element that comes before one that it depends on is passed over, and read in a later round.
static bool read_elements(Reader *reader, GError **error) {
    const PlyHeader *header = reader->header;
    bool is_read[PLY_MOST_ELEMENTS] = {0};
    for (bool is_any_left = true; is_any_left;) {
        is_any_left = false;
        reader->rest = header->body;
        for (int i = 0; i < header->element_count; i++) {
            const PlyElement *element = &header->elements[i];
            bool must_wait = false;
            for (int other = 0; other < header->element_count; other++)
                must_wait |=
                    !is_read[other] && header->elements[other].kind < MIN(element->kind, PLY_FACE);
            if (!read_element(reader, element, !is_read[i] && !must_wait, error)) return false;
            is_read[i] |= !must_wait;
            is_any_left |= !is_read[i] && element->kind != PLY_OTHER;
        }
    }
    return true;
}

bool ply_read(const ModelFile *file, Mesh *mesh, GError **error) {
    g_autofree PlyHeader *header = g_new0(PlyHeader, 1);
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func(g_free);
    if (!ply_read_header(file->bytes, header, textures, error)) return false;
    for (unsigned i = 0; i < textures->len; i++) {
        Material material = material_plain();
        material.colour_map.texture =
            materials_link_texture(&mesh->materials, file->path, textures->pdata[i]);
        materials_add(&mesh->materials, &material);
    }
    if (file->lists_only) return true;

    g_autoptr(GArray) chunks = g_array_new(false, false, sizeof(PlyChunk));
    g_autoptr(GArray) colours = g_array_new(false, false, sizeof(vec3));
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) corner_uvs = g_array_new(false, false, sizeof(float));
    Reader reader = {.file = file,
                     .header = header,
                     .mesh = mesh,
                     .chunks = chunks,
                     .colours = colours,
                     .corners = corners,
                     .corner_uvs = corner_uvs};
    if (!check_elements(header, mesh, error) || !read_elements(&reader, error)) return false;
    if (mesh->faces->len > 0) g_array_set_size(mesh->gaussians, 0);
    return true;
}
