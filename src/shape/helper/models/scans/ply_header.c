#include "shape/helper/models/scans/ply_header.h"

enum { MOST_HEADER_BYTES = 1 << 20 };

// Takes the next word if it is one of `choices`, which are parted by bars.
static bool take_one_of(Bytes *line, const char *choices) {
    skip_blanks(line);
    Bytes rest = *line, word = take_word(&rest);
    for (const char *choice = choices; *choice;) {
        size_t length = strcspn(choice, "|");
        if (length == word.size &&
            g_ascii_strncasecmp(choice, (const char *)word.data, length) == 0) {
            *line = rest;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return false;
}

static NumberType take_type(Bytes *line, bool is_big_endian) {
    static const struct {
        const char *names;
        uint8_t bytes;
        bool is_signed, is_real;
    } types[] = {
        {"char|int8", 1, true, false},    {"uchar|uint8", 1, false, false},
        {"short|int16", 2, true, false},  {"ushort|uint16", 2, false, false},
        {"int|int32", 4, true, false},    {"uint|uint32", 4, false, false},
        {"int64", 8, true, false},        {"uint64", 8, false, false},
        {"float|float32", 4, true, true}, {"double|float64", 8, true, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (take_one_of(line, types[i].names))
            return (NumberType){types[i].bytes, types[i].is_signed, types[i].is_real,
                                is_big_endian};
    return (NumberType){0};
}

static PlyRole role_named(Bytes name, bool is_list) {
    // clang-format off
    static const char *const names[PLY_ROLES] = {
        [PLY_POSITION] = "x", "y", "z",
        [PLY_NORMAL] = "nx|normal_x", "ny|normal_y", "nz|normal_z",
        [PLY_COLOUR] = "red|r|diffuse_red", "green|g|diffuse_green", "blue|b|diffuse_blue",
        [PLY_UV] = "u|s|texture_u|texture_s", "v|t|texture_v|texture_t",
        [PLY_TEXTURE] = "texnumber",
        [PLY_ENDS] = "vertex1", "vertex2",
        [PLY_HARMONIC] = "f_dc_0", "f_dc_1", "f_dc_2",
        [PLY_OPACITY] = "opacity",
        [PLY_LOG_SIZE] = "scale_0", "scale_1", "scale_2",
        [PLY_ROTATION] = "rot_0", "rot_1", "rot_2", "rot_3",
        [PLY_PACKED_POSITION] = "packed_position", "packed_rotation", "packed_scale", "packed_color",
        [PLY_LEAST] = "min_x", "min_y", "min_z", "min_scale_x", "min_scale_y", "min_scale_z",
                      "min_r", "min_g", "min_b",
        [PLY_MOST] = "max_x", "max_y", "max_z", "max_scale_x", "max_scale_y", "max_scale_z",
                     "max_r", "max_g", "max_b",
        [PLY_CORNERS] = "vertex_indices|vertex_index",
        [PLY_CORNER_UVS] = "texcoord",
    };
    // clang-format on
    for (PlyRole role = PLY_POSITION; role < PLY_ROLES; role++)
        if (is_list == (role >= PLY_CORNERS) && take_one_of(&name, names[role])) return role;
    return PLY_IGNORED;
}

static bool add_property(PlyHeader *header, Bytes line) {
    if (header->element_count == 0) return false;
    PlyElement *element = &header->elements[header->element_count - 1];
    if (element->property_count == PLY_MOST_PROPERTIES) return false;
    PlyProperty *property = &element->properties[element->property_count++];
    bool is_list = take_keyword(&line, "list"), is_big_endian = header->encoding == PLY_BIG_ENDIAN;
    if (is_list) property->length_type = take_type(&line, is_big_endian);
    property->type = take_type(&line, is_big_endian);
    property->role = role_named(line, is_list);
    property->offset = element->row_bytes;
    element->row_bytes += property->type.bytes;
    element->has[property->role] = true;
    element->has_list |= is_list;
    element->has_whole_colours |= property->role == PLY_COLOUR && !property->type.is_real;
    return property->type.bytes > 0 && (!is_list || property->length_type.bytes > 0);
}

static bool add_element(PlyHeader *header, Bytes line) {
    static const char *const names[] = {"chunk", "vertex", "face", "tristrips", "edge"};
    if (header->element_count == PLY_MOST_ELEMENTS) return false;
    PlyElement *element = &header->elements[header->element_count++];
    while (element->kind < PLY_OTHER && !take_keyword(&line, names[element->kind])) element->kind++;
    if (element->kind == PLY_OTHER) take_word(&line);
    g_autofree char *count = name_in(take_word(&line));
    return g_ascii_string_to_unsigned(count, 10, 0, G_MAXINT64, &element->count, NULL);
}

static bool read_line(PlyHeader *header, Bytes line, GPtrArray *textures) {
    if (take_keyword(&line, "element")) return add_element(header, line);
    if (take_keyword(&line, "property")) return add_property(header, line);
    if (take_one_of(&line, "comment|obj_info")) {
        if (take_keyword(&line, "texturefile")) g_ptr_array_add(textures, name_in(line));
        return true;
    }
    // Some programs sign a header on a line of their own. A garbled declaration is no such line.
    if (!take_keyword(&line, "format"))
        return !bytes_contain(line, "element") && !bytes_contain(line, "property");
    header->encoding = take_keyword(&line, "ascii")                  ? PLY_ASCII
                       : take_keyword(&line, "binary_little_endian") ? PLY_LITTLE_ENDIAN
                       : take_keyword(&line, "binary_big_endian")    ? PLY_BIG_ENDIAN
                                                                     : PLY_UNKNOWN;
    return header->encoding != PLY_UNKNOWN;
}

bool ply_read_header(Bytes file, PlyHeader *header, GPtrArray *textures, GError **error) {
    Lines lines = lines_of(bytes_part(file, 0, MOST_HEADER_BYTES));
    for (Bytes line; lines_next(&lines, &line);) {
        if (take_keyword(&line, "end_header")) {
            header->body = bytes_part(file, (size_t)(lines.rest.data - file.data), SIZE_MAX);
            return header->encoding != PLY_UNKNOWN ||
                   error_fail(error, "the PLY header names no format; export it again");
        }
        if (!read_line(header, line, textures) && lines.rest.size > 0)
            return error_fail(error, "line %d of the PLY header makes no sense: %.*s",
                              (int)lines.number, (int)MIN(line.size, 60), (const char *)line.data);
    }
    return error_fail(error, "the PLY header has no end: the file is cut off, or is no PLY");
}
