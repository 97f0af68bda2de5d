#include "shape/helper/models/mtl.h"

#include "shape/helper/models/mesh.h"
#include "shape/helper/models/numbers.h"

char *mtl_key(Bytes name) {
    g_autofree char *bare = name_in(name);
    return g_ascii_strdown(bare, -1);
}

// Takes up to `most` numbers that are words of their own: a file's name may begin with digits.
static int take_numbers(Bytes *line, int most, double *numbers) {
    int count = 0;
    for (; count < most; count++) {
        Bytes rest = *line, word = take_word(&rest);
        double number = 0;
        if (!take_number(&word, true, &number) || word.size > 0 || !isfinite(number)) break;
        numbers[count] = number;
        *line = rest;
    }
    return count;
}

static bool take_option(Bytes *line, double offset[3], double scale[3], Wrap *wrap) {
    static const char *const ignored[] = {"-blendu",  "-blendv", "-bm",   "-boost",     "-cc",
                                          "-imfchan", "-texres", "-type", "-colorspace"};
    double unused[3];
    if (take_keyword(line, "-o")) {
        take_numbers(line, 3, offset);
    } else if (take_keyword(line, "-s")) {
        take_numbers(line, 3, scale);
    } else if (take_keyword(line, "-t") || take_keyword(line, "-mm")) {
        take_numbers(line, 3, unused);
    } else if (take_keyword(line, "-clamp")) {
        *wrap = bytes_contain(take_word(line), "on") ? WRAP_CLAMP : WRAP_REPEAT;
    } else {
        size_t i = 0;
        while (i < G_N_ELEMENTS(ignored) && !take_keyword(line, ignored[i])) i++;
        if (i == G_N_ELEMENTS(ignored)) return false;
        take_word(line);
    }
    return true;
}

static TextureMap read_map(const char *path, Bytes line, Materials *materials) {
    double offset[3] = {0}, scale[3] = {1, 1, 1};
    Wrap wrap = WRAP_REPEAT;
    while (take_option(&line, offset, scale, &wrap)) continue;
    g_autofree char *name = name_in(line);
    return (TextureMap){
        .texture = name[0] ? materials_link_texture(materials, path, name) : 0,
        .to_picture = {{narrow(scale[0]), 0, narrow(offset[0])},
                       {0, narrow(-scale[1]), narrow(1 - offset[1])}},
        .wraps = {wrap, wrap},
    };
}

static void read_colour(Bytes line, float linear[3]) {
    double srgb[3];
    int count = take_numbers(&line, 3, srgb);
    if (count == 1) srgb[1] = srgb[2] = srgb[0];
    if (count == 1 || count == 3) material_set_srgb(linear, srgb);
}

// Exporters disagree on which way these run, so what would be wholly clear is taken to be opaque.
static void read_opacity(Bytes line, bool is_inverted, Material *material) {
    double value = 0;
    if (take_numbers(&line, 1, &value) == 0 || value <= 0 || value >= 1) return;
    material->colour[3] = (float)(is_inverted ? 1 - value : value);
    material->alpha_mode = ALPHA_BLENDED;
}

static void read_statement(const char *path, Bytes line, Materials *materials, Material *material) {
    if (take_keyword(&line, "kd")) {
        read_colour(line, material->colour);
    } else if (take_keyword(&line, "ke")) {
        read_colour(line, material->glow);
    } else if (take_keyword(&line, "d")) {
        read_opacity(line, false, material);
    } else if (take_keyword(&line, "tr")) {
        if (material->colour[3] == 1) read_opacity(line, true, material);
    } else if (take_keyword(&line, "map_kd")) {
        material->colour_map = read_map(path, line, materials);
    } else if (take_keyword(&line, "map_ke")) {
        material->glow_map = read_map(path, line, materials);
        material->glow[0] = material->glow[1] = material->glow[2] = 1;
    } else if (take_keyword(&line, "map_d")) {
        material->alpha_map = read_map(path, line, materials);
        material->alpha_mode = ALPHA_BLENDED;
    }
}

static bool read_file(const char *model_path, const char *name, Materials *materials,
                      GHashTable *numbers) {
    g_autofree char *path = file_find_linked(model_path, name);
    g_autoptr(GMappedFile) file = path ? file_open(path, NULL) : NULL;
    if (!file) return false;
    Lines lines = lines_of(file_bytes(file));
    uint32_t number = 0;
    for (Bytes line; lines_next(&lines, &line);) {
        if (take_keyword(&line, "newmtl")) {
            Material material = material_plain();
            material.map_replaces_colour = true;
            number = materials_add(materials, &material);
            g_hash_table_insert(numbers, mtl_key(line), GUINT_TO_POINTER(number));
        } else if (number) {
            read_statement(path, line, materials, materials_at(materials, number));
        }
    }
    return true;
}

bool mtl_read(const char *path, Bytes names, Materials *materials, GHashTable *numbers) {
    // A name may hold spaces, and a line may hold several names.
    g_autofree char *whole = name_in(names);
    if (read_file(path, whole, materials, numbers)) return true;
    bool is_found = false;
    for (Bytes word = take_word(&names); word.size > 0; word = take_word(&names)) {
        g_autofree char *name = name_in(word);
        if (file_has_extension(name, ".mtl")) is_found |= read_file(path, name, materials, numbers);
    }
    if (is_found) return true;
    // A model is often renamed together with its materials.
    g_autofree char *base = g_path_get_basename(path);
    char *dot = strrchr(base, '.');
    if (dot) *dot = '\0';
    g_autofree char *twin = g_strconcat(base, ".mtl", NULL);
    return read_file(path, twin, materials, numbers);
}
