#include "shape/helper/models/ply_header.h"

#include <math.h>

enum { MOST_WORDS = 5, MOST_HEADER_BYTES = 1 << 20 };

static bool is_among(const char *word, const char *choices) {
    g_auto(GStrv) each = g_strsplit(choices, "|", -1);
    return g_strv_contains((const char *const *)each, word);
}

static PlyType type_named(const char *name) {
    static const struct {
        const char *names;
        PlyType type;
    } types[] = {
        {"char|int8", {1, true, false}},    {"uchar|uint8", {1, false, false}},
        {"short|int16", {2, true, false}},  {"ushort|uint16", {2, false, false}},
        {"int|int32", {4, true, false}},    {"uint|uint32", {4, false, false}},
        {"float|float32", {4, true, true}}, {"double|float64", {8, true, true}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (is_among(name, types[i].names)) return types[i].type;
    return (PlyType){0};
}

static PlyRole role_named(const char *name, bool is_list) {
    static const char *const names[PLY_ROLES] = {
        [PLY_X] = "x",
        [PLY_Y] = "y",
        [PLY_Z] = "z",
        [PLY_NORMAL_X] = "nx",
        [PLY_NORMAL_Y] = "ny",
        [PLY_NORMAL_Z] = "nz",
        [PLY_RED] = "red|r|diffuse_red|f_dc_0",
        [PLY_GREEN] = "green|g|diffuse_green|f_dc_1",
        [PLY_BLUE] = "blue|b|diffuse_blue|f_dc_2",
        [PLY_U] = "u|s|texture_u",
        [PLY_V] = "v|t|texture_v",
        [PLY_CORNERS] = "vertex_indices|vertex_index",
        [PLY_CORNER_UVS] = "texcoord",
    };
    for (PlyRole role = PLY_X; role < PLY_ROLES; role++)
        if (is_list == (role >= PLY_CORNERS) && is_among(name, names[role])) return role;
    return PLY_IGNORED;
}

static bool add_property(PlyHeader *header, const char *const *words) {
    if (header->element_count == 0) return false;
    PlyElement *element = &header->elements[header->element_count - 1];
    if (element->property_count == PLY_MOST_PROPERTIES) return false;
    PlyProperty *property = &element->properties[element->property_count++];
    bool is_list = g_str_equal(words[1], "list");
    const char *name = words[is_list ? 4 : 2];
    property->type = type_named(words[is_list ? 3 : 1]);
    if (is_list) property->length_type = type_named(words[2]);
    property->role = role_named(name, is_list);
    element->has[property->role] = true;

    property->scale = 1;
    if (g_str_has_prefix(name, "f_dc_")) { // a Gaussian splat's first spherical harmonic
        property->scale = 0.5 / sqrt(G_PI);
        property->bias = 0.5;
    } else if (property->role >= PLY_RED && property->role <= PLY_BLUE && !property->type.is_real) {
        property->scale = property->type.bytes == 2 ? 1. / 65535 : 1. / 255;
    }
    return property->type.bytes > 0 && (!is_list || property->length_type.bytes > 0);
}

static bool add_element(PlyHeader *header, const char *const *words) {
    if (header->element_count == PLY_MOST_ELEMENTS) return false;
    PlyElement *element = &header->elements[header->element_count++];
    element->kind = g_str_equal(words[1], "vertex") ? PLY_VERTEX
                    : g_str_equal(words[1], "face") ? PLY_FACE
                                                    : PLY_OTHER;
    return g_ascii_string_to_unsigned(words[2], 10, 0, G_MAXINT64, &element->count, NULL);
}

static bool read_line(PlyHeader *header, const char *line) {
    static const char texture[] = "comment TextureFile ";
    if (g_str_has_prefix(line, texture) && !header->texture[0])
        g_strlcpy(header->texture, line + strlen(texture), sizeof header->texture);

    g_autofree char *lower = g_ascii_strdown(line, -1);
    const char *words[MOST_WORDS];
    char *rest = NULL;
    for (int i = 0; i < MOST_WORDS; i++) {
        const char *word = strtok_r(i == 0 ? lower : NULL, " \t", &rest);
        words[i] = word ? word : "";
    }
    if (g_str_equal(words[0], "element")) return add_element(header, words);
    if (g_str_equal(words[0], "property")) return add_property(header, words);
    if (g_str_equal(words[0], "comment") || g_str_equal(words[0], "obj_info")) return true;
    // Some programs sign a header on a line of their own. A garbled declaration is no such line.
    if (!g_str_equal(words[0], "format"))
        return !strstr(line, "element") && !strstr(line, "property");
    header->encoding = g_str_equal(words[1], "ascii")                  ? PLY_ASCII
                       : g_str_equal(words[1], "binary_little_endian") ? PLY_LITTLE_ENDIAN
                       : g_str_equal(words[1], "binary_big_endian")    ? PLY_BIG_ENDIAN
                                                                       : PLY_UNKNOWN;
    return header->encoding != PLY_UNKNOWN;
}

bool ply_read_header(Bytes file, PlyHeader *header, GError **error) {
    char line_end = bytes_match(file, 3, "\r") && !bytes_match(file, 4, "\n") ? '\r' : '\n';
    size_t at = 0;
    for (int number = 1; at < MIN(file.size, MOST_HEADER_BYTES); number++) {
        Bytes rest = bytes_part(file, at, MOST_HEADER_BYTES);
        const uint8_t *end = rest.data ? memchr(rest.data, line_end, rest.size) : NULL;
        if (!end) break;
        g_autofree char *line = g_strndup((const char *)rest.data, (size_t)(end - rest.data));
        at += (size_t)(end - rest.data) + 1;
        if (g_ascii_strcasecmp(g_strstrip(line), "end_header") == 0) {
            header->body = bytes_part(file, at, SIZE_MAX);
            return header->encoding != PLY_UNKNOWN ||
                   error_fail(error, "the PLY header names no format; export it again");
        }
        if (!read_line(header, line))
            return error_fail(error, "line %d of the PLY header makes no sense: %.60s", number,
                              line);
    }
    return error_fail(error, "the PLY header has no end: the file is cut off, or is no PLY");
}
