// Points as lines of numbers: .xyz and .pts. The first three columns are the position. Which of the
// others are a colour, only a heading or the numbers themselves can tell.
#include "shape/helper/models/model.h"
#include "shape/helper/models/numbers.h"
#include "shape/helper/notes.h"

enum { MOST_COLUMNS = 16, ROWS_JUDGED = 1000 };

// It is, where something else parts the columns and no point does its work.
static bool is_comma_decimal(Bytes line) {
    if (line.size == 0 || !memchr(line.data, ',', line.size) || memchr(line.data, '.', line.size))
        return false;
    if (memchr(line.data, ';', line.size)) return true;
    int words = 0;
    for (Bytes word = take_word(&line); word.size > 0; word = take_word(&line), words++)
        if (word.data[0] == ',' || word.data[word.size - 1] == ',') return false;
    return words >= 3;
}

static int read_row(Bytes line, double row[MOST_COLUMNS]) {
    bool has_decimal_commas = is_comma_decimal(line);
    int count = 0;
    while (count < MOST_COLUMNS && take_number(&line, has_decimal_commas, &row[count])) {
        count++;
        skip_blanks(&line);
        if (!take_letter(&line, ';')) take_letter(&line, ',');
    }
    return count;
}

// The column that a heading such as "//X,Y,Z,R,G,B" calls red, or 0.
static int named_red(Bytes heading) {
    g_autofree char *text = name_in(bytes_part(heading, 0, 1000));
    g_auto(GStrv) names = g_str_tokenize_and_fold(text, NULL, NULL);
    if (!names[0] || !g_str_equal(names[0], "x")) return 0;
    for (int i = 0; names[i] && i + 3 <= MOST_COLUMNS; i++)
        if (g_str_equal(names[i], "r") || g_str_equal(names[i], "red")) return i;
    return 0;
}

// Three columns are a colour if they are whole numbers or fractions of 1, and are not normals.
static bool is_colour(Bytes text, int first) {
    bool are_whole = true, are_fractions = true, are_normals = true;
    Lines lines = lines_of(text);
    for (Bytes line; lines.number < ROWS_JUDGED && lines_next(&lines, &line);) {
        double row[MOST_COLUMNS];
        int count = read_row(line, row);
        if (count < 3) continue;
        if (count < first + 3) return false;
        double square = 0;
        for (const double *value = row + first; value < row + first + 3; value++) {
            if (*value < 0) return false;
            are_whole &= *value == floor(*value);
            are_fractions &= *value <= 1;
            square += *value * *value;
        }
        are_normals &= fabs(square - 1) < 0.01;
    }
    return (are_whole || are_fractions) && !are_normals;
}

// Scanners write an intensity before the colour, and other programs an alpha after it.
static int find_red(const ModelFile *file, const double *row, int columns) {
    bool ends_in_alpha = columns == 7 && row[6] == 255 && !file_has_extension(file->path, ".pts");
    if (columns % 3 == 1 && !ends_in_alpha && is_colour(file->bytes, 4)) return 4;
    for (int red = 3; red + 3 <= columns; red++)
        if ((red == 3 || red >= 6) && is_colour(file->bytes, red)) return red;
    return 0;
}

bool xyz_read(const ModelFile *file, Mesh *mesh, GError **error) {
    g_autoptr(GArray) colours = g_array_new(false, false, sizeof(vec3));
    Lines lines = lines_of(file->bytes);
    double promised = 0; // a .pts file counts the points of each scan
    size_t first_faulty = 0;
    int red = 0;
    for (Bytes line; lines_next(&lines, &line);) {
        double row[MOST_COLUMNS];
        int count = read_row(line, row);
        bool has_begun = mesh->vertices->len > 0;
        if (count >= 3) {
            if (!has_begun && !red) red = find_red(file, row, count);
            mesh_add_vertex(mesh, row);
            vec3 colour = {NAN, NAN, NAN};
            for (int c = 0; red && red + 3 <= count && c < 3; c++) colour[c] = narrow(row[red + c]);
            if (red) g_array_append_val(colours, colour);
        } else if (count == 1 && file_has_extension(file->path, ".pts")) {
            promised += row[0];
        } else if (!has_begun) {
            if (!red) red = named_red(line);
        } else if (line.size > 0 && !strchr("#/", line.data[0]) && !first_faulty) {
            first_faulty = lines.number;
        }
        if (lines.number % 65536 == 0) model_report(file, lines.rest);
        if (!mesh_check_size(mesh->vertices->len, 0, error)) return false;
    }
    if (mesh->vertices->len == 0)
        return error_fail(error, "no line begins with the x, y and z of a point; export it again");
    if (promised > mesh->vertices->len) return file_is_cut_off(error);
    if (first_faulty)
        note_warning("lines that hold no point are left out, first line %" G_GSIZE_FORMAT,
                     first_faulty);
    mesh_colour_vertices(mesh, 0, colours, 1);
    return true;
}
