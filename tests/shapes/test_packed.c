// Models that other programs have compressed or converted.
#include "platform/child.h"
#include "shapes/model_files.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>

// Skips the test if the program is not there.
static void run(const char *const *arguments) {
    g_autoptr(Child) child = child_start(arguments, NULL);
    if (!child) skip();
    assert_true(child_wait(child, NULL));
}

// A sheet of `side` by `side` vertices, twice as wide as high, which shows quarters.png.
static char *scratch_sheet(int side) {
    g_free(scratch_png("quarters.png", quarters_picture((Size){8, 8})));
    g_free(scratch_file("sheet.mtl", "newmtl a\nKd 1 1 1\nmap_Kd quarters.png\n", -1));
    GString *obj = g_string_new("mtllib sheet.mtl\nusemtl a\n");
    for (int i = 0; i < side * side; i++) {
        int x = 10000 * (i % side) / (side - 1), y = 10000 * (i / side) / (side - 1), at = i + 1;
        g_string_append_printf(obj, "v %d %d 0\nvt %de-4 %de-4\n", 2 * x, y, x, y);
        if (x && y)
            g_string_append_printf(obj, "f %d/%d %d/%d %d/%d %d/%d\n", at, at, at - 1, at - 1,
                                   at - 1 - side, at - 1 - side, at - side, at - side);
    }
    return scratch_string("sheet.obj", obj);
}

static void assert_is_sheet(Loaded loaded) {
    assert_null(loaded.warning);
    assert_near(loaded.shape.extent[1], 0.5, 0.01);
    for (int quarter = 0; quarter < 4; quarter++) {
        Region region = region_of(&loaded.shape, quarter_colours[quarter]);
        assert_near(region.share, 0.25, 0.01);
        assert_near(region.centre[0], quarter % 2 - 0.5, 0.02);
        assert_near(region.centre[1], quarter < 2 ? 0.25 : -0.25, 0.02);
    }
    loaded_destroy(&loaded);
}

TEST(what_gltfpack_writes_is_read) {
    g_autofree char *sheet = scratch_sheet(9),
                    *figure = scratch_string("figure.glb", gltf_figure());
    g_autofree char *packed = scratch_path("packed.glb");
    const char *options[] = {"-kn", "-c", "-cc"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        run((const char *[]){"gltfpack", "-i", sheet, "-o", packed, options[i], NULL});
        assert_is_sheet(loaded_from(load_file(packed, MODEL_SITES)));
        run((const char *[]){"gltfpack", "-i", figure, "-o", packed, options[i], NULL});
        g_auto(Loaded) loaded = loaded_from(load_file(packed, MODEL_SITES));
        assert_near(loaded.shape.motion.seconds, 1, 1e-3);
        assert_near(loaded.shape.extent[1], G_SQRT2 / 2, 0.01);
    }
}

TEST(draco_is_read_with_short_and_long_indices) {
    for (int side = 9; side < 300; side += 251) {
        g_autofree char *sheet = scratch_sheet(side), *packed = scratch_path("sheet.drc"),
                        *data = NULL;
        run((const char *[]){"draco_encoder", "-i", sheet, "-o", packed, "-qp", "14", "-qt", "14",
                             NULL});
        size_t size = 0;
        assert_true(g_file_get_contents(packed, &data, &size, NULL));
        GltfDraft draft = gltf_draft();
        gltf_add_view(&draft, data, size, "");
        for (int i = 0; i < 3; i++) {
            g_autofree char *json =
                g_strdup_printf("{'componentType':%d,'count':%d,'type':'%s'}", i < 2 ? 5126 : 5125,
                                i < 2 ? side * side : 6 * (side - 1) * (side - 1),
                                (const char *[]){"VEC3", "VEC2", "SCALAR"}[i]);
            gltf_add_accessor(&draft, json);
        }
        assert_is_sheet(load_string(
            "draco.glb",
            gltf_finish(
                &draft,
                "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0,"
                "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0,'TEXCOORD_0':1}}}}]}],"
                "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[1,-1]}}}}}],"
                "'textures':[{'source':0}],'images':[{'uri':'quarters.png'}]")));
    }
}

TEST(what_assimp_writes_is_read) {
    g_autofree char *sheet = scratch_sheet(3);
    const struct aiScene *scene = aiImportFile(sheet, 0);
    assert_non_null(scene);
    const char *formats[][2] = {{"fbxa", "sheet.FBX"}, {"collada", "sheet.dae"}, {"x", "sheet.x"}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = scratch_path(formats[i][1]);
        assert_int_equal(aiExportScene(scene, formats[i][0], path, 0), aiReturn_SUCCESS);
        assert_is_sheet(loaded_from(load_file(path, MODEL_SITES)));
    }
    aiReleaseImport(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_gltfpack_writes_is_read),
        cmocka_unit_test(draco_is_read_with_short_and_long_indices),
        cmocka_unit_test(what_assimp_writes_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
