// OBJ, in three passes, so that its statements may come in any order: materials, vertices, faces.
#include "shape/helper/models/model.h"
#include "shape/helper/models/mtl.h"
#include "shape/helper/models/numbers.h"
#include "shape/helper/notes.h"

// The lists that a corner of a face points into.
enum { POSITIONS, UVS, NORMALS, LISTS };

// How a position was last used. One that is used with another uv or normal gets a new vertex.
typedef struct {
    uint32_t uv, normal; // counted from 1, or 0
    uint32_t vertex;     // counted from 1; 0 until it is used
} Use;

typedef struct {
    const ModelFile *file;
    Mesh *mesh;
    GHashTable *materials;
    GArray *uvs, *normals, *colours; // of vec2, int8_t[4] and vec3
    GArray *corners;                 // of the face in hand
    Use *uses;
    uint32_t counts[LISTS], passed[LISTS]; // in the whole file, and before this line
    uint32_t material;
    bool lacks_materials;
} Reader;

// A file of numbers has few of this letter, which makes the search fast.
static void read_libraries(Reader *reader) {
    Bytes text = reader->file->bytes;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const uint8_t *at = text.data, *end = at + text.size;
         at < end && (at = memchr(at, 'm', (size_t)(end - at))); at++) {
        Bytes rest = {at, (size_t)(end - at)}, names = {0};
        if (!take_keyword(&rest, "mtllib")) continue;
        const uint8_t *start = at;
        while (start > text.data && (start[-1] == ' ' || start[-1] == '\t')) start--;
        if (start > text.data && start[-1] != '\n' && start[-1] != '\r') continue;
        Lines lines = lines_of(rest);
        lines_next(&lines, &names);
        char *name = name_in(names);
        if (!g_hash_table_add(seen, name) || !name[0] ||
            mtl_read(reader->file->path, names, &reader->mesh->materials, reader->materials))
            continue;
        reader->lacks_materials = true;
        note_warning("the material file %s is missing", name);
    }
}

// A statement goes on after a backslash at the end of its line.
static bool go_on(Lines *lines, Bytes *line) {
    skip_blanks(line);
    return line->size == 1 && line->data[0] == '\\' && lines_next(lines, line);
}

static int take_numbers(Lines *lines, Bytes *line, int most, double *numbers) {
    int count = 0;
    while (count < most) {
        if (take_number(line, true, &numbers[count]))
            count++;
        else if (!go_on(lines, line))
            break;
    }
    return count;
}

static bool refuse_line(const Lines *lines, const char *fault, GError **error) {
    // An OBJ states no length, but a cut seldom falls at the end of a line.
    if (lines->rest.size == 0 && lines->rest.data[-1] != (uint8_t)lines->line_end)
        return file_is_cut_off(error);
    return error_fail(error, "line %" G_GSIZE_FORMAT " %s; export it again", lines->number, fault);
}

static void add_colour(Reader *reader, const double rgb[3]) {
    vec3 none = {NAN, NAN, NAN}, colour = {narrow(rgb[0]), narrow(rgb[1]), narrow(rgb[2])};
    while (reader->colours->len + 1 < reader->mesh->vertices->len)
        g_array_append_val(reader->colours, none);
    g_array_append_val(reader->colours, colour);
}

static bool read_vertices(Reader *reader, GError **error) {
    Mesh *mesh = reader->mesh;
    Lines lines = lines_of(reader->file->bytes);
    uint64_t faces = 0;
    for (Bytes line; lines_next(&lines, &line);) {
        if (lines.number % 65536 == 0) {
            if (!mesh_check_size(mesh->vertices->len, faces, error)) return false;
            progress_report(reader->file->progress, reader->file->bytes.size - lines.rest.size,
                            2 * reader->file->bytes.size);
        }
        double numbers[6] = {0};
        if (line.size == 0 || (line.data[0] | 0x20) != 'v') {
            faces += line.size > 0 && line.data[0] == 'f';
        } else if (take_keyword(&line, "v")) {
            int count = take_numbers(&lines, &line, 6, numbers);
            if (count < 2 || (count < 3 && (line.size > 0 || lines.rest.size == 0)))
                return refuse_line(&lines, "holds a bad number", error);
            mesh_add_vertex(mesh, numbers);
            if (count == 6) add_colour(reader, numbers + 3);
        } else if (take_keyword(&line, "vt")) {
            take_numbers(&lines, &line, 2, numbers);
            g_array_append_vals(reader->uvs, (vec2){narrow(numbers[0]), narrow(numbers[1])}, 1);
        } else if (take_keyword(&line, "vn")) {
            int8_t normal[4] = {0};
            take_numbers(&lines, &line, 3, numbers);
            normal_set(normal, numbers);
            g_array_append_val(reader->normals, normal);
        }
    }
    return mesh_check_size(mesh->vertices->len, faces, error);
}

// Counted from 1, and 0 if there is none or it points outside its list.
static inline uint32_t take_index(const Reader *reader, Bytes *line, int list) {
    bool is_relative = take_letter(line, '-');
    if (!is_relative) take_letter(line, '+');
    int64_t index = 0;
    for (; line->size > 0 && *line->data - (unsigned)'0' < 10; skip_bytes(line, 1))
        index = MIN(index, UINT32_MAX) * 10 + (*line->data - '0');
    if (is_relative && index > 0) index = reader->passed[list] + 1 - index;
    return index > 0 && index <= reader->counts[list] ? (uint32_t)index : 0;
}

static uint32_t vertex_for(Reader *reader, uint32_t position, uint32_t uv, uint32_t normal) {
    Use *use = &reader->uses[position];
    if (use->vertex && use->uv == uv && use->normal == normal) return use->vertex - 1;
    GArray *vertices = reader->mesh->vertices;
    Vertex vertex = *mesh_vertex(reader->mesh, position);
    memcpy(vertex.uv, uv ? g_array_index(reader->uvs, vec2, uv - 1) : (vec2){NAN, NAN},
           sizeof vertex.uv);
    memcpy(vertex.normal,
           normal ? &g_array_index(reader->normals, int32_t, normal - 1) : &(int32_t){0},
           sizeof vertex.normal);
    *use =
        (Use){uv, normal, use->vertex ? g_array_append_val(vertices, vertex)->len : position + 1};
    *mesh_vertex(reader->mesh, use->vertex - 1) = vertex;
    return use->vertex - 1;
}

// Fills the start of `corners`, and returns how many there are: -1 if one is faulty.
static int64_t take_corners(Reader *reader, Lines *lines, Bytes line) {
    for (uint32_t count = 0;; count++) {
        while (go_on(lines, &line)) continue;
        if (line.size == 0 || *line.data == '#') return count;
        uint32_t position = take_index(reader, &line, POSITIONS);
        uint32_t uv = take_letter(&line, '/') ? take_index(reader, &line, UVS) : 0;
        uint32_t normal = take_letter(&line, '/') ? take_index(reader, &line, NORMALS) : 0;
        if (position == 0) return -1;
        if (count == reader->corners->len) g_array_set_size(reader->corners, count + 1);
        g_array_index(reader->corners, uint32_t, count) =
            vertex_for(reader, position - 1, uv, normal);
    }
}

// `kind` is the statement's letter: a face, a line through the corners, or points.
static bool read_element(Reader *reader, Lines *lines, Bytes line, char kind, GError **error) {
    int64_t count = take_corners(reader, lines, line);
    if (count < 0) return refuse_line(lines, "names a vertex that is not there", error);
    if (kind == 'f' && count < 3 && lines->rest.size == 0 &&
        lines->rest.data[-1] != (uint8_t)lines->line_end)
        return file_is_cut_off(error);
    const uint32_t *corners = (const uint32_t *)reader->corners->data;
    int64_t span = kind == 'f' ? count : kind == 'l' ? 2 : 1;
    for (int64_t first = 0; first + span <= count; first++)
        mesh_add_polygon(reader->mesh, corners + first, (size_t)span, reader->material);
    return true;
}

static void use_material(Reader *reader, Bytes line) {
    g_autofree char *key = mtl_key(line);
    reader->material = GPOINTER_TO_UINT(g_hash_table_lookup(reader->materials, key));
    bool is_unnamed = !key[0] || g_str_equal(key, "(null)") || g_str_equal(key, "none") ||
                      g_str_equal(key, "default");
    if (reader->material || is_unnamed || reader->lacks_materials ||
        g_hash_table_size(reader->materials) == 0)
        return;
    g_autofree char *name = name_in(line);
    note_warning("the material %s is missing", name);
}

static bool read_faces(Reader *reader, GError **error) {
    Mesh *mesh = reader->mesh;
    Lines lines = lines_of(reader->file->bytes);
    for (Bytes line; lines_next(&lines, &line);) {
        if (lines.number % 65536 == 0) {
            if (!mesh_check_size(mesh->vertices->len, mesh->faces->len, error)) return false;
            progress_report(reader->file->progress, 2 * reader->file->bytes.size - lines.rest.size,
                            2 * reader->file->bytes.size);
        }
        if (line.size < 2) continue;
        char first = (char)(line.data[0] | 0x20), second = (char)(line.data[1] | 0x20);
        bool is_letter = is_blank(line.data[1]);
        if (first == 'v') {
            reader->passed[POSITIONS] += is_letter;
            reader->passed[UVS] += second == 't';
            reader->passed[NORMALS] += second == 'n';
        } else if (is_letter && (first == 'f' || first == 'l' || first == 'p')) {
            skip_bytes(&line, 1);
            if (!read_element(reader, &lines, line, first, error)) return false;
        } else if (take_keyword(&line, "usemtl")) {
            use_material(reader, line);
        } else if (take_keyword(&line, "cstype")) {
            note_warning("its free-form curves and surfaces are not read (export it as polygons)");
        }
    }
    return mesh_check_size(mesh->vertices->len, mesh->faces->len, error);
}

bool obj_read(const ModelFile *file, Mesh *mesh, GError **error) {
    g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) uvs = g_array_new(false, false, sizeof(vec2));
    g_autoptr(GArray) normals = g_array_new(false, false, sizeof(int8_t[4]));
    g_autoptr(GArray) colours = g_array_new(false, false, sizeof(vec3));
    g_autoptr(GArray) corners = g_array_sized_new(false, false, sizeof(uint32_t), 4);
    Reader reader = {.file = file,
                     .mesh = mesh,
                     .materials = materials,
                     .uvs = uvs,
                     .normals = normals,
                     .colours = colours,
                     .corners = corners};
    read_libraries(&reader);
    if (file->lists_only) return true;
    if (!read_vertices(&reader, error)) return false;

    mesh_colour_vertices(mesh, 0, colours, 1);
    for (uint32_t i = 0; mesh->has_colour && i < mesh->materials.list->len; i++)
        material_set_srgb(materials_at(&mesh->materials, i)->colour, (double[]){1, 1, 1});

    g_autofree Use *uses = g_new0(Use, mesh->vertices->len);
    reader.uses = uses;
    reader.counts[POSITIONS] = mesh->vertices->len;
    reader.counts[UVS] = uvs->len;
    reader.counts[NORMALS] = normals->len;
    return read_faces(&reader, error);
}
