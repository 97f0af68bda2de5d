// The Point Cloud Library's .pcd: as text, as binary rows, or as compressed columns.
#include "shape/helper/models/model.h"
#include "shape/helper/models/numbers.h"

enum { MOST_FIELDS = 64, MOST_REPEATS = 1 << 16 };
enum { X, Y, Z, RGB, ROLES, NO_FIELD = -1 };

typedef struct {
    NumberType type;
    size_t repeats;
    size_t bytes_before, numbers_before; // in a row
} Field;

typedef struct {
    Field fields[MOST_FIELDS + 1]; // the one after the last has the totals
    int field_count, roles[ROLES];
    uint64_t points;
    enum { AS_TEXT, AS_ROWS, AS_COLUMNS } layout;
    Bytes body;
} Header;

// 0 for anything but a whole number up to `most`.
static uint64_t take_count(Bytes *line, double most) {
    double number = 0;
    return take_number(line, false, &number) && number >= 0 && number <= most ? (uint64_t)number
                                                                              : 0;
}

static void read_names(Bytes line, Header *header) {
    for (header->field_count = 0; line.size > 0 && header->field_count < MOST_FIELDS;) {
        int field = header->field_count++;
        if (take_keyword(&line, "x"))
            header->roles[X] = field;
        else if (take_keyword(&line, "y"))
            header->roles[Y] = field;
        else if (take_keyword(&line, "z"))
            header->roles[Z] = field;
        else if (take_keyword(&line, "rgb") || take_keyword(&line, "rgba"))
            header->roles[RGB] = field;
        else
            take_word(&line);
    }
}

static void read_declaration(Bytes line, Header *header) {
    Field *fields = header->fields;
    if (take_keyword(&line, "fields") || take_keyword(&line, "columns")) {
        read_names(line, header);
    } else if (take_keyword(&line, "size")) {
        for (int i = 0; i < MOST_FIELDS; i++) fields[i].type.bytes = (uint8_t)take_count(&line, 8);
    } else if (take_keyword(&line, "count")) {
        for (int i = 0; i < MOST_FIELDS; i++) fields[i].repeats = take_count(&line, MOST_REPEATS);
    } else if (take_keyword(&line, "type")) {
        for (int i = 0; i < MOST_FIELDS; i++) {
            Bytes letter = take_word(&line);
            fields[i].type.is_real = bytes_contain(letter, "f");
            fields[i].type.is_signed = !bytes_contain(letter, "u");
        }
    } else if (take_keyword(&line, "points") || take_keyword(&line, "width")) {
        header->points = take_count(&line, 1e15);
    } else if (take_keyword(&line, "height")) {
        header->points *= take_count(&line, UINT16_MAX);
    }
}

static bool lay_out(Header *header) {
    for (Field *field = header->fields; field < header->fields + header->field_count; field++) {
        unsigned bytes = field->type.bytes;
        if (bytes == 0 || (bytes & (bytes - 1)) != 0) return false;
        field[1].bytes_before = field->bytes_before + bytes * MAX(field->repeats, 1);
        field[1].numbers_before = field->numbers_before + MAX(field->repeats, 1);
    }
    for (int role = 0; role < ROLES; role++)
        if (header->roles[role] >= header->field_count) return false;
    int rgb = header->roles[RGB];
    if (rgb != NO_FIELD && header->fields[rgb].type.bytes != 4) return false;
    return header->roles[X] != NO_FIELD && header->roles[Y] != NO_FIELD;
}

static bool read_header(Bytes file, Header *header, GError **error) {
    *header = (Header){.roles = {NO_FIELD, NO_FIELD, NO_FIELD, NO_FIELD}};
    for (int i = 0; i < MOST_FIELDS; i++) header->fields[i].type = FLOAT32;
    Lines lines = lines_of(file);
    for (Bytes line; lines.number < 1000 && lines_next(&lines, &line);) {
        if (!take_keyword(&line, "data")) {
            read_declaration(line, header);
            continue;
        }
        header->layout = take_keyword(&line, "ascii")               ? AS_TEXT
                         : take_keyword(&line, "binary_compressed") ? AS_COLUMNS
                                                                    : AS_ROWS;
        header->body = lines.rest;
        return lay_out(header) ||
               error_fail(error,
                          "the PCD header has no x and y, or makes no sense; export it again");
    }
    return error_fail(error, "the PCD header has no end: the file is cut off, or is no PCD");
}

// LZF: runs of literal bytes, and copies of what has gone before. True if it fills `into` exactly.
static bool expand(Bytes packed, uint8_t *into, size_t size) {
    size_t written = 0;
    for (size_t at = 0; at < packed.size;) {
        size_t control = packed.data[at++], length = control >> 5;
        if (length == 0) {
            length = control + 1;
            if (length > packed.size - at || length > size - written) return false;
            memcpy(into + written, packed.data + at, length);
            at += length;
            written += length;
            continue;
        }
        if (length == 7) length += bytes_number(packed, at++, 1, false);
        size_t distance = (control & 31) * 256 + bytes_number(packed, at++, 1, false) + 1;
        length += 2;
        if (at > packed.size || distance > written || length > size - written) return false;
        for (; length > 0; length--, written++) into[written] = into[written - distance];
    }
    return written == size;
}

// The colour is 0xrrggbb in the bits of a float. As text, it is that float or the whole number.
static double colour_of_word(double word) {
    if (word >= 1 && word <= UINT32_MAX && word == floor(word)) return word;
    union {
        float real;
        uint32_t bits;
    } packed = {narrow(word)};
    return packed.bits;
}

static bool read_text_row(const Header *header, Bytes *rest, double values[ROLES]) {
    for (size_t i = 0; i < header->fields[header->field_count].numbers_before; i++) {
        double number = 0;
        if (!take_number(rest, true, &number)) return false;
        for (int role = 0; role < ROLES; role++)
            if (header->roles[role] != NO_FIELD &&
                header->fields[header->roles[role]].numbers_before == i)
                values[role] = role == RGB ? colour_of_word(number) : number;
    }
    return true;
}

static void read_binary_row(const Header *header, size_t row, double values[ROLES]) {
    for (int role = 0; role < ROLES; role++) {
        if (header->roles[role] == NO_FIELD) continue;
        const Field *field = &header->fields[header->roles[role]];
        size_t before = field->bytes_before, width = field[1].bytes_before - before;
        size_t at = header->layout == AS_ROWS
                        ? row * header->fields[header->field_count].bytes_before + before
                        : header->points * before + row * width;
        values[role] =
            number_at(header->body.data + at, role == RGB ? (NumberType){.bytes = 4} : field->type);
    }
}

static bool read_points(const ModelFile *file, const Header *header, Mesh *mesh, GError **error) {
    Bytes rest = header->body;
    for (size_t row = 0; row < header->points; row++) {
        double values[ROLES] = {0};
        if (header->layout != AS_TEXT)
            read_binary_row(header, row, values);
        else if (!read_text_row(header, &rest, values))
            return rest.size == 0
                       ? file_is_cut_off(error)
                       : error_fail(error,
                                    "point %" G_GSIZE_FORMAT " holds a bad number; export it again",
                                    row + 1);
        uint32_t rgb = (uint32_t)values[RGB] & 0xffffff;
        mesh_add_vertex(mesh, values)->colour =
            (Rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
        mesh->has_colour |= rgb != 0;
        progress_report_rarely(file->progress, row, header->points);
    }
    return true;
}

bool pcd_read(const ModelFile *file, Mesh *mesh, GError **error) {
    enum { SIZES_BYTES = 8, BEST_COMPRESSION = 90 };
    Header header;
    if (!read_header(file->bytes, &header, error) || !mesh_check_size(header.points, 0, error))
        return false;
    size_t size = header.points * header.fields[header.field_count].bytes_before;
    if (header.layout == AS_ROWS && header.body.size < size) return file_is_cut_off(error);
    g_autofree uint8_t *expanded = NULL;
    if (header.layout == AS_COLUMNS && size > 0) {
        Bytes packed = bytes_part(header.body, SIZES_BYTES, bytes_number(header.body, 0, 4, false));
        if (size > packed.size * BEST_COMPRESSION ||
            !expand(packed, expanded = g_malloc0(size), size))
            return error_fail(error, "the file is damaged or cut off; copy or download it again");
        header.body = (Bytes){expanded, size};
    }
    return read_points(file, &header, mesh, error);
}
