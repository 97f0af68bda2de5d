#include "shape/helper/models/model.h"

static bool check_stl(Bytes file, GError **error) {
    enum { SEARCHED = 1024 };
    Bytes tail = bytes_part(file, file.size - MIN(file.size, SEARCHED), SEARCHED);
    return bytes_contain(tail, "endsolid") ||
           error_fail(error, "the file is cut off, or is no STL; copy or export it again");
}

// An OBJ states no length, but a cut seldom falls at the end of a line.
static bool check_obj(Bytes file, GError **error) {
    uint64_t vertices = 0, faces = 0;
    Bytes last = file;
    for (Bytes rest = file; rest.size > 0;) {
        vertices += bytes_match(rest, 0, "v ");
        faces += bytes_match(rest, 0, "f ");
        const uint8_t *end = memchr(rest.data, '\n', rest.size);
        last = end ? (Bytes){0} : rest;
        rest = bytes_part(rest, end ? (size_t)(end - rest.data) + 1 : rest.size, SIZE_MAX);
    }
    int words = 0;
    for (size_t i = 1; i < last.size; i++)
        words += g_ascii_isspace(last.data[i - 1]) && !g_ascii_isspace(last.data[i]);
    if (words < 3 && (bytes_match(last, 0, "v ") || bytes_match(last, 0, "f ")))
        return file_is_cut_off(error);
    return mesh_check_size(vertices, faces, error);
}

bool model_check_whole(Bytes file, const char *format, GError **error) {
    if (g_str_equal(format, "stl")) return check_stl(file, error);
    if (g_str_equal(format, "obj")) return check_obj(file, error);
    bool is_short = bytes_match(file, 0, "glTF") && bytes_number(file, 8, 4, false) > file.size;
    return !is_short || file_is_cut_off(error);
}
