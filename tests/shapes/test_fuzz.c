// Damaged files, fed to the parsers that are this project's own. The sanitizers watch the rest.
#include "base/random.h"
#include "shape/helper/models/model.h"
#include "shape/helper/pictures/metadata.h"
#include "shape/helper/sampling/sites.h"
#include "shapes/fixtures.h"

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
    for (uint32_t edits = 1 + random_bits(random) % 3; edits > 0 && text->len > 0; edits--) {
        size_t at = random_bits(random) % text->len;
        switch (random_bits(random) % 8) {
        case 0: g_string_truncate(text, at); break;
        case 1: g_string_erase(text, (gssize)at, 1); break;
        case 2:
        case 3:
            g_string_insert(text, (gssize)at, words[random_bits(random) % G_N_ELEMENTS(words)]);
            break;
        default: text->str[at] = (char)random_bits(random);
        }
    }
    return (Bytes){g_memdup2(text->str, text->len), text->len};
}

static bool makes_sites(Bytes file) {
    g_auto(Mesh) mesh = mesh_create();
    g_autoptr(GError) error = NULL;
    Shape shape = {0};
    bool is_made = ply_read("fuzz.ply", file, (Progress){0}, &mesh, &error) &&
                   sites_from_mesh(&mesh, 16, 1, (Progress){0}, &shape, &error);
    assert_int_equal(is_made, !error);
    assert_int_equal(is_made, shape.count > 0);
    for (int axis = 0; axis < 3; axis++) assert_between(shape.extent[axis], 0, 1);
    assert_between(shape.spacing, 0, 10);
    shape_destroy(&shape);
    return is_made;
}

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format                                                                          \
    " 1.0\nelement vertex 3\nproperty float x\nproperty short y\nproperty char nz\nelement face 1\nproperty list uchar char vertex_index\nproperty uchar red\nend_header\n"

TEST(a_damaged_ply_gives_sites_or_an_error) {
    static const char text[] = PLY_HEADER("ascii") "0.5 0 1\n1e3 0 -1\n0 700 0\n4 0 1 2 1 200\n";
    static const char binary[] =
        PLY_HEADER("binary_big_endian") "?\0\0\0\0\1\1@\0\0\0\0\1\1?\0\0\0\1\0\1\4\0\1\2\1\7";
    Random random = {1};
    int made = 0;
    for (int round = 0; round < 1200; round++) {
        Bytes file = round % 2 ? mutate(text, sizeof text - 1, &random)
                               : mutate(binary, sizeof binary - 1, &random);
        made += makes_sites(file);
        g_autoptr(GError) error = NULL;
        bool is_whole = model_check_whole(file, round % 4 < 2 ? "stl" : "obj", &error);
        assert_int_equal(is_whole, !error);
        g_free((void *)file.data);
    }
    assert_between(made, 50, 1100);
}

TEST(a_damaged_stl_gives_as_many_triangles_as_it_claims) {
    char seed[84 + 2 * 50] = {[80] = 2};
    Random random = {3};
    int read = 0;
    for (int round = 0; round < 2000; round++) {
        for (size_t i = 84; i < sizeof seed; i++) seed[i] = (char)random_bits(&random);
        Bytes file = mutate(seed, sizeof seed, &random);
        g_auto(Mesh) mesh = mesh_create();
        vec3 extent = {0};
        if (stl_is_binary(file) && stl_read(file, (Progress){0}, &mesh, NULL)) {
            assert_int_equal(mesh.triangles->len, file.data[80]);
            read += mesh_fit(&mesh, extent, NULL);
            for (int axis = 0; axis < 3; axis++) assert_between(extent[axis], 0, 1);
        }
        g_free((void *)file.data);
    }
    assert_between(read, 200, 1900);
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
        cmocka_unit_test(a_damaged_ply_gives_sites_or_an_error),
        cmocka_unit_test(a_damaged_stl_gives_as_many_triangles_as_it_claims),
        cmocka_unit_test(damaged_metadata_never_points_outside_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
