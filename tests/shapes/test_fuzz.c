// Damaged files, fed to the parsers that are this project's own. The sanitizers watch the rest.
#include "base/random.h"
#include "shape/helper/models/model.h"
#include "shape/helper/notes.h"
#include "shape/helper/pictures/metadata.h"
#include "shape/helper/sampling/sites.h"
#include "shapes/model_files.h"

// A copy in memory of exactly its size, with a few bytes changed, removed or put in.
static Bytes mutate(const char *seed, size_t size, Random *random) {
    static const char *const words[] = {"-1",
                                        "nan",
                                        "1e300",
                                        "4294967295",
                                        "255",
                                        "list ",
                                        "\n",
                                        " ",
                                        "double",
                                        "element face 2\n",
                                        "\xff\xff\xff\xff"};
    g_autoptr(GString) text = g_string_new_len(seed, (gssize)size);
    bool keeps_size = random_bits(random) % 2;
    for (uint32_t edits = 1 + random_bits(random) % 3; edits > 0 && text->len > 0; edits--) {
        size_t at = random_bits(random) % text->len;
        switch (keeps_size ? 4 + random_bits(random) % 3 : random_bits(random) % 8) {
        case 0: g_string_truncate(text, at); break;
        case 1: g_string_erase(text, (gssize)at, 1); break;
        case 2:
        case 3:
            g_string_insert(text, (gssize)at, words[random_bits(random) % G_N_ELEMENTS(words)]);
            break;
        case 4: // keeps the offsets of a binary file, and the syntax of a text
        case 5:
            while (at + 1 < text->len && !g_ascii_isdigit(text->str[at])) at++;
            text->str[at] = (char)('0' + random_bits(random) % 10);
            break;
        default: text->str[at] = (char)random_bits(random);
        }
    }
    return (Bytes){g_memdup2(text->str, text->len), text->len};
}

static bool makes_sites(const char *path, Bytes bytes) {
    g_auto(Mesh) mesh = mesh_create();
    g_autoptr(GError) error = NULL;
    g_auto(Loaded) loaded = {0};
    const Shape *shape = &loaded.shape;
    bool is_made = model_read(&(ModelFile){.path = path, .bytes = bytes}, &mesh, &error);
    if (is_made) {
        mesh_finish(&mesh, UP_AUTO, (Progress){0});
        is_made = sites_from_mesh(&mesh, 16, 1, (Progress){0}, &loaded.shape, &error);
    }
    notes_move(&loaded);
    assert_int_equal(is_made, !error);
    assert_int_equal(is_made, shape->count > 0);
    for (int axis = 0; axis < 3; axis++) assert_between(shape->extent[axis], 0, 1);
    assert_between(shape->spacing, 0, 10);
    return is_made;
}

// Frees `seed`. With `victim`, the seed is written there, and the model `name` is left whole.
static void fuzz(const char *name, GString *seed, const char *victim, int rounds) {
    const char *more = g_getenv("CURLFIELD_FUZZ_FACTOR");
    if (more) rounds *= (int)g_ascii_strtoll(more, NULL, 10);
    g_autofree char *path = scratch_path(name);
    g_autoptr(GMappedFile) whole = victim ? file_open(path, NULL) : NULL;
    Random random = {g_str_hash(name)};
    int made = 0;
    for (int round = 0; round < rounds; round++) {
        Bytes file = mutate(seed->str, seed->len, &random);
        if (victim)
            g_free(scratch_file(victim, file.data ? file.data : (const uint8_t *)"",
                                (gssize)file.size));
        if (file.size > 0) made += makes_sites(path, whole ? file_bytes(whole) : file);
        g_free((void *)file.data);
    }
    print_message("%s: %d of %d gave sites\n", name, made, rounds);
    assert_between(made, 1, rounds);
    g_string_free(seed, true);
}

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format                                                                          \
    " 1.0\nelement vertex 3\nproperty float x\nproperty short y\nproperty char nz\nelement face 1\nproperty list uchar char vertex_index\nproperty uchar red\nend_header\n"

TEST(a_damaged_ply_or_stl_gives_sites_or_an_error) {
    static const char binary[] =
        PLY_HEADER("binary_big_endian") "?\0\0\0\0\1\1@\0\0\0\0\1\1?\0\0\0\1\0\1\4\0\1\2\1\7";
    fuzz("text.ply",
         g_string_new(PLY_HEADER("ascii") "0.5 0 1\n1e3 0 -1\n0 700 0\n4 0 1 2 1 200\n"), NULL,
         400);
    fuzz("binary.ply", g_string_new_len(binary, sizeof binary - 1), NULL, 400);
    fuzz("text.stl",
         g_string_new("solid\nouter loop\nvertex 1 2 3\nvertex 4e2 0 .5\nvertex 7 9 8\nendsolid"),
         NULL, 200);
    GString *stl = g_string_new_len((const char[84]){[80] = 2}, 84);
    for (Random random = {3}; stl->len < 184;) g_string_append_c(stl, (char)random_bits(&random));
    fuzz("binary.stl", stl, NULL, 300);
}

TEST(a_damaged_obj_or_mtl_gives_sites_or_an_error) {
    static const char obj[] =
        "mtllib fuzz.mtl\nv 0 0 0 1 0 0\nv 4 0 .5\nv 1 1 0\nv 0 4 \\\n1e-2\nvt 0 3\nvn 0 0 1\n"
        "usemtl a\nf 1/1/1 2/1 -2//1 4/-1\nl 1 2 3\np 4\n";
    static const char mtl[] =
        "newmtl a\nKd 1 .5 0\nKe 0.1\nd 0.9\nmap_Kd -o 1 2 -s 3e9 -clamp on \"fuzz.png\"\nmap_d -bm 2 fuzz.png\n";
    g_free(scratch_png("fuzz.png", quarters_picture((Size){2, 2})));
    g_free(scratch_file("fuzz.mtl", "newmtl a\nKd 1 0 0\n", -1));
    fuzz("fuzz.obj", g_string_new(obj), NULL, 500);
    g_free(scratch_file("whole.obj", obj, -1));
    fuzz("whole.obj", g_string_new(mtl), "fuzz.mtl", 150);
}

TEST(a_damaged_scan_gives_sites_or_an_error) {
    for (size_t i = 0; i < SPLAT_FILES; i++)
        fuzz(splat_files[i].name, splat_files[i].write(), NULL, 100);
    for (size_t i = 0; i < CLOUD_FILES; i++)
        fuzz(cloud_files[i].name, cloud_files[i].write(), NULL, 100);
}

TEST(a_damaged_gltf_gives_sites_or_an_error) {
    fuzz("figure.glb", gltf_figure(), NULL, 400);
    GltfDraft draft = gltf_square();
    gltf_add_view(&draft, (uint8_t[]){0, 1, 2, 5}, 4, "");
    gltf_add_accessor(&draft, "{'bufferView':2,'componentType':5121,'count':4,'type':'SCALAR'}");
    gltf_add_accessor(
        &draft,
        "{'componentType':5122,'normalized':true,'count':6,'type':'VEC3','sparse':{'count':2,"
        "'indices':{'bufferView':2,'componentType':5121},'values':{'bufferView':0,'byteOffset':8}}}");
    fuzz(
        "parts.glb",
        gltf_finish(
            &draft,
            "'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'mesh':0,'weights':[0.5],'extensions':"
            "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}],"
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_1':1,'COLOR_0':3},'indices':2,'mode':5,"
            "'material':0,'targets':[{'POSITION':3}]},{'attributes':{'POSITION':0},'mode':2}]}],"
            "'materials':[{'alphaMode':'MASK','emissiveFactor':[1,2,3],'emissiveTexture':{'index':0,'texCoord':1},"
            "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'textures':[{}],"
            "'animations':[{'samplers':[{'input':2,'output':2}],'channels':[{'sampler':0,'target':{'node':1,'path':'weights'}}]}]"),
        NULL, 400);
}

static void assert_within(Bytes part, Bytes file) {
    assert_true(part.size == 0 ||
                (part.data >= file.data && part.data + part.size <= file.data + file.size));
}

TEST(damaged_metadata_never_points_outside_its_file) {
#define SEED(text)                                                                                 \
    { (const uint8_t *)(text), sizeof(text) - 1 }
#define EXIF "II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0\6\0\0\0"
    static const Bytes seeds[] = {
        SEED("\x89PNG\r\n\x1a\n\0\0\0\26eXIf" EXIF "crc \0\0\0\0IENDcrc "),
        SEED("RIFF\56\0\0\0WEBPICCP\3\0\0\0icc\0EXIF\26\0\0\0" EXIF),
        SEED(
            "\0\0\0\14ftypheic\0\0\0\53meta\0\0\0\0\0\0\0\37iprp\0\0\0\27ipco\0\0\0\17colrproficc"),
    };
    assert_int_equal(exif_orientation(metadata_exif(seeds[0])), 6);
    assert_int_equal(exif_orientation(metadata_exif(seeds[1])), 6);
    assert_true(bytes_match(metadata_profile(seeds[2]), 0, "icc"));
    Random random = {2};
    for (size_t round = 0; round < 6000; round++) {
        Bytes seed = seeds[round % G_N_ELEMENTS(seeds)];
        Bytes file = mutate((const char *)seed.data, seed.size, &random);
        assert_within(metadata_exif(file), file);
        assert_within(metadata_profile(file), file);
        assert_between(exif_orientation(metadata_exif(file)), 0, 65535);
        metadata_promises_more(file);
        g_free((void *)file.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_ply_or_stl_gives_sites_or_an_error),
        cmocka_unit_test(a_damaged_obj_or_mtl_gives_sites_or_an_error),
        cmocka_unit_test(a_damaged_scan_gives_sites_or_an_error),
        cmocka_unit_test(a_damaged_gltf_gives_sites_or_an_error),
        cmocka_unit_test(damaged_metadata_never_points_outside_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
