// STL, in binary or as text.
#include "shape/helper/models/model.h"
#include "shape/helper/models/numbers.h"

enum { HEADER_BYTES = 84, FACET_BYTES = 50 };

// Five bits a channel. Magics, which signs the header, has red lowest and the top bit clear for a
// colour; other programs have blue lowest and the bit set.
static bool read_colour(uint64_t bits, bool is_magics, Rgba *colour) {
    if (bits == 0 || (bits >> 15 == 0) != is_magics) return false;
    uint8_t channels[3];
    for (int c = 0; c < 3; c++)
        channels[is_magics ? c : 2 - c] = byte_of((double)(bits >> 5 * c & 31) / 31);
    *colour = (Rgba){channels[0], channels[1], channels[2], 255};
    return true;
}

// Each facet repeats its corners. Those seen lately are found again by a hash, which saves most of
// the memory.
enum { RECENT_BITS = 16 };

static uint32_t add_corner(Mesh *mesh, uint32_t *recent, const uint8_t *position, Rgba colour) {
    Vertex vertex = {.colour = colour};
    uint32_t bits[3];
    memcpy(bits, position, sizeof bits);
    memcpy(vertex.position, bits, sizeof bits);
    uint32_t hash = bits[0] * 0x9e3779b1 + bits[1] * 0x85ebca6b + bits[2] * 0xc2b2ae35;
    uint32_t *known = &recent[hash >> (32 - RECENT_BITS)];
    if (*known >= mesh->vertices->len || memcmp((const uint8_t *)mesh_vertex(mesh, *known),
                                                (const uint8_t *)&vertex, sizeof vertex) != 0)
        *known = g_array_append_val(mesh->vertices, vertex)->len - 1;
    return *known;
}

static void read_binary(const ModelFile *file, uint32_t facets, Mesh *mesh) {
    bool is_magics = bytes_contain(bytes_part(file->bytes, 0, HEADER_BYTES), "COLOR=");
    g_autofree uint32_t *recent = g_new0(uint32_t, 1 << RECENT_BITS);
    g_array_set_size(mesh->faces, facets);
    for (uint32_t i = 0; i < facets; i++) {
        Bytes facet = {file->bytes.data + HEADER_BYTES + (size_t)i * FACET_BYTES, FACET_BYTES};
        Rgba colour = {200, 200, 200, 255};
        mesh->has_colour |=
            read_colour(bytes_number(facet, FACET_BYTES - 2, 2, false), is_magics, &colour);
        Face face = {0};
        for (size_t corner = 0; corner < 3; corner++)
            face.corners[corner] =
                add_corner(mesh, recent, facet.data + sizeof(vec3) * (corner + 1), colour);
        *mesh_face(mesh, i) = face;
        progress_report_rarely(file->progress, i, facets);
    }
}

static bool read_text(const ModelFile *file, Mesh *mesh, GError **error) {
    enum { SEARCHED = 1024 };
    Bytes rest = file->bytes;
    if (!bytes_contain(bytes_part(rest, rest.size - MIN(rest.size, SEARCHED), SEARCHED),
                       "endsolid"))
        return error_fail(error, "the file is cut off, or is no STL; copy or export it again");
    for (uint32_t first = 0; rest.size > 0;) {
        double point[3];
        if (take_keyword(&rest, "loop")) {
            first = mesh->vertices->len;
        } else if (!take_keyword(&rest, "vertex")) {
            take_word(&rest);
        } else if (take_number(&rest, true, point) && take_number(&rest, true, point + 1) &&
                   take_number(&rest, true, point + 2)) {
            mesh_add_vertex(mesh, point);
            uint32_t last = mesh->vertices->len - 1;
            if (last >= first + 2)
                mesh_add_polygon(mesh, (uint32_t[]){first, last - 1, last}, 3, 0);
            if (last % 65536 == 0) model_report(file, rest);
            if (!mesh_check_size(last, mesh->faces->len, error)) return false;
        } else if (mesh->vertices->len > 0) { // before the first, it is part of the solid's name
            return error_fail(error, "facet %u holds a bad number; export it again",
                              mesh->faces->len + 1);
        }
    }
    return true;
}

bool stl_read(const ModelFile *file, Mesh *mesh, GError **error) {
    // Text would give a count of over a hundred million. Some programs pad the file's end.
    uint64_t facets = bytes_number(file->bytes, HEADER_BYTES - 4, 4, false);
    if (HEADER_BYTES + facets * FACET_BYTES > file->bytes.size) return read_text(file, mesh, error);
    if (!mesh_check_size(0, facets, error)) return false;
    read_binary(file, (uint32_t)facets, mesh);
    return true;
}
