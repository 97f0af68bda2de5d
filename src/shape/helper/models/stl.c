// Binary STL, the usual form of a large scan, is read here: assimp reports no progress on it, and
// needs more than twice the memory.
#include "shape/helper/models/model.h"

enum { HEADER_BYTES = 84, FACET_BYTES = 50 };

static uint64_t facets_in(Bytes file) {
    return bytes_number(file, HEADER_BYTES - 4, 4, false);
}

// Text would give a count of over a hundred million. Some programs pad the file's end.
bool stl_is_binary(Bytes file) {
    return HEADER_BYTES + facets_in(file) * FACET_BYTES <= file.size;
}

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

bool stl_read(Bytes file, Progress progress, Mesh *mesh, GError **error) {
    if (!mesh_check_size(0, facets_in(file), error)) return false;
    uint32_t facets = (uint32_t)facets_in(file);
    bool is_magics = bytes_contain(bytes_part(file, 0, HEADER_BYTES), "COLOR=");
    g_array_set_size(mesh->triangles, facets);
    g_array_set_size(mesh->vertices, 3 * facets);
    for (uint32_t i = 0; i < facets; i++) {
        Bytes facet = {file.data + HEADER_BYTES + (size_t)i * FACET_BYTES, FACET_BYTES};
        Vertex vertex = {.colour = {200, 200, 200, 255}};
        mesh->has_colour |=
            read_colour(bytes_number(facet, FACET_BYTES - 2, 2, false), is_magics, &vertex.colour);
        for (uint32_t corner = 0; corner < 3; corner++) {
            memcpy(vertex.position, facet.data + sizeof(vec3) * (corner + 1), sizeof(vec3));
            *mesh_vertex(mesh, 3 * i + corner) = vertex;
        }
        *mesh_triangle(mesh, i) = (Triangle){.corners = {3 * i, 3 * i + 1, 3 * i + 2}};
        progress_report_rarely(progress, i, facets);
    }
    return true;
}
