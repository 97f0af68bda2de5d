// glTF by its specification.
#include "shapes/model_files.h"

#define TEXTURED(extra)                                                                              \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1" extra \
    "},'material':0}]}],"

// The colour at the middle of each quarter of a square, as its index in quarter_colours.
static void assert_quarters(Loaded loaded, const int expected[4]) {
    assert_null(loaded.warning);
    assert_int_equal(loaded.shape.count, MODEL_SITES);
    for (uint32_t i = 0; i < loaded.shape.count; i++) {
        double x = coordinate_of(loaded.shape.places[i].x),
               y = coordinate_of(loaded.shape.places[i].y);
        if (fabs(fabs(x) - 0.5) < 0.4 && fabs(fabs(y) - 0.5) < 0.4)
            assert_colour_near(loaded.shape.colours[i],
                               quarter_colours[expected[(y < 0) * 2 + (x > 0)]], 1);
    }
    loaded_destroy(&loaded);
}

static Loaded load_mapped(const char *use, const char *sampler) {
    GltfDraft draft = gltf_square();
    gltf_add_floats(&draft, "VEC2", 6, (float[]){1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    return load_string(
        "mapped.glb",
        gltf_finish(
            &draft,
            TEXTURED(
                ",'TEXCOORD_1':2") "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0%s}}}],"
                                   "'textures':[{'source':0,'sampler':0}],'samplers':[{%s}],'images':[{'uri':'quarters.png'}]",
            use, sampler));
}

TEST(textures_follow_their_transform_wrap_and_set) {
#define MOVED(transform) ",'extensions':{'KHR_texture_transform':{" transform "}}"
    g_free(scratch_png("quarters.png", quarters_picture((Size){8, 8})));
    assert_quarters(load_mapped("", ""), (int[]){0, 1, 2, 3});
    assert_quarters(load_mapped(",'texCoord':1", ""), (int[]){1, 0, 3, 2});
    assert_quarters(load_mapped(MOVED("'texCoord':1,'scale':[1,0.5]"), ""), (int[]){1, 0, 1, 0});
    assert_quarters(load_mapped(MOVED("'offset':[0.5,0]"), ""), (int[]){1, 0, 3, 2});
    assert_quarters(load_mapped(MOVED("'offset':[0.5,0]"), "'wrapS':33071"), (int[]){1, 1, 3, 3});
    assert_quarters(load_mapped(MOVED("'offset':[0,1]"), "'wrapT':33648"), (int[]){2, 3, 0, 1});
    // The coordinates turn anticlockwise about the picture's top left corner.
    assert_quarters(load_mapped(MOVED("'rotation':1.5707963,'offset':[0,1]"), ""),
                    (int[]){2, 0, 3, 1});
}

TEST(emission_adds_its_colour_by_its_own_coordinates) {
    g_free(scratch_png("quarters.png", quarters_picture((Size){8, 8})));
    GltfDraft draft = gltf_square();
    gltf_add_floats(&draft, "VEC2", 6, (float[]){1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    assert_quarters(
        load_string(
            "glow.glb",
            gltf_finish(
                &draft,
                TEXTURED(
                    ",'TEXCOORD_1':2") "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1],'baseColorTexture':{'index':0}},"
                                       "'emissiveFactor':[0.5,0.5,0.5],'emissiveTexture':{'index':0,'texCoord':1},"
                                       "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}}],"
                                       "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':'quarters.png'}]")),
        (int[]){1, 0, 3, 2});
}

static GString *with_alpha(const char *material) {
    Picture picture = quarters_picture((Size){2, 2});
    for (int i = 0; i < 4; i++) picture.pixels[i].alpha = (uint8_t[]){0, 100, 100, 255}[i];
    g_free(scratch_png("alpha.png", picture));
    GltfDraft draft = gltf_square();
    return gltf_finish(
        &draft,
        TEXTURED(
            "") "'materials':[{%s'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],'images':[{'uri':'alpha.png'}]",
        material);
}

TEST(alpha_modes_decide_what_is_there) {
    const struct {
        const char *material;
        double share, mean_alpha;
    } cases[] = {
        {"'pbrMetallicRoughness':{", 1, 255},
        {"'alphaMode':'MASK','pbrMetallicRoughness':{", 0.25, 255},
        {"'alphaMode':'MASK','alphaCutoff':0.3,'pbrMetallicRoughness':{", 0.75, 255},
        {"'alphaMode':'BLEND','pbrMetallicRoughness':{", 0.75, 455 / 3.},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Loaded) loaded = load_string("alpha.glb", with_alpha(cases[i].material));
        double alpha = 0;
        for (uint32_t site = 0; site < loaded.shape.count; site++)
            alpha += loaded.shape.colours[site].alpha;
        assert_near((double)loaded.shape.count / MODEL_SITES, cases[i].share, 0.01);
        assert_near(alpha / loaded.shape.count, cases[i].mean_alpha, 2);
    }
    g_autofree char *clear = scratch_string(
        "clear.glb",
        with_alpha("'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0],"));
    assert_refused(load_file(clear, 1), "clear.glb", "transparent");
}

#define PAINTS                                                                                                                    \
    "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}},{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]}}," \
    "{'pbrMetallicRoughness':{'baseColorFactor':[0,0,1,1]}}]"

TEST(lines_and_points_show_beside_triangles) {
    GltfDraft draft = gltf_square();
    gltf_add_floats(&draft, "VEC3", 4, (float[]){2, 0, 0, 3, 0, 0, 3, 1, 0, 2, 1, 0});
    gltf_add_floats(&draft, "VEC3", 1, (float[]){4, 1, 0});
    g_autofree char *path = scratch_string(
        "mixed.glb",
        gltf_finish(
            &draft,
            "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0},"
            "{'attributes':{'POSITION':2},'mode':2,'material':1},{'attributes':{'POSITION':3},'mode':0,'material':2}]}]," PAINTS));
    g_auto(Loaded) loaded = loaded_from(load_file(path, 40000));
    Region outline = region_of(&loaded.shape, GREEN);
    assert_near(region_of(&loaded.shape, RED).centre[0], -0.75, 0.01);
    assert_near(outline.centre[0], 0.25, 0.01);
    assert_near(outline.spread[1], 0.25 * sqrt(2. / 3), 0.005);
    assert_near(region_of(&loaded.shape, BLUE).centre[0], 1, 0.01);
}

TEST(strips_fans_instances_and_morph_targets_take_their_places) {
    GltfDraft draft = gltf_draft();
    gltf_add_floats(&draft, "VEC3", 4, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    gltf_add_floats(&draft, "VEC3", 2, (float[]){2, 0, 0, 6, 0, 0});
    gltf_add_view(&draft, (uint8_t[]){0, 1, 3, 2}, 4, "");
    gltf_add_accessor(&draft, "{'bufferView':2,'componentType':5121,'count':4,'type':'SCALAR'}");
    // A sparse, normalised target that lifts the two upper corners by 1.
    gltf_add_view(&draft, (int8_t[]){0, 127, 0, 0, 127, 0, 2, 3}, 8, "");
    gltf_add_accessor(
        &draft,
        "{'componentType':5120,'normalized':true,'count':4,'type':'VEC3','sparse':{'count':2,"
        "'indices':{'bufferView':3,'byteOffset':6,'componentType':5121},'values':{'bufferView':3}}}");
    g_auto(Loaded) loaded = load_string(
        "placed.glb",
        gltf_finish(
            &draft,
            "'scene':1,'scenes':[{'nodes':[3]},{'nodes':[0]}],'nodes':[{'translation':[5e6,4e6,0],'children':[1,2,4]},"
            "{'mesh':0,'weights':[0.25],'translation':[-1,0,0]},{'mesh':1,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1}}}},"
            "{'mesh':0},{'mesh':0,'scale':[99,1,1],'extensions':{'KHR_node_visibility':{'visible':false}}}],"
            "'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0,'targets':[{'POSITION':3}]}]},"
            "{'primitives':[{'attributes':{'POSITION':0},'indices':2,'mode':6,'material':1}]}]," PAINTS));
    assert_near(loaded.shape.extent[1], 1.25 / 8, 1e-5);
    assert_near(region_of(&loaded.shape, RED).share, 1.25 / 3.25, 0.002);
    assert_near(region_of(&loaded.shape, GREEN).centre[0], 1.5 / 4, 0.005);
    for (uint32_t i = 0; i < loaded.shape.count; i++)
        assert_int_equal(loaded.shape.places[i].normal, 0x8081);
}

static GString *with_extension(const char *list) {
    g_free(scratch_file("packed.ktx2", "\xabKTX 20\xbb", -1));
    GltfDraft draft = gltf_square();
    return gltf_finish(
        &draft,
        TEXTURED(
            "") "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                "'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}],'images':[{'uri':'packed.ktx2'}],'%s':"
                "['KHR_texture_basisu','KHR_materials_sheen','ACME_fur']",
        list);
}

TEST(what_is_not_read_is_named_and_the_rest_shows) {
    for (int is_required = 0; is_required < 2; is_required++) {
        g_auto(Loaded) loaded = load_string(
            "fur.glb", with_extension(is_required ? "extensionsRequired" : "extensionsUsed"));
        assert_int_equal(loaded.shape.count, MODEL_SITES);
        assert_contains(loaded.warning,
                        "the extension ACME_fur is not read; KTX2 textures are not read");
    }
}

TEST(a_glb_without_its_padding_is_read) {
    g_autoptr(GString) padded = gltf_figure();
    uint32_t length = 0;
    memcpy(&length, padded->str + 12, sizeof length);
    GString *file = g_string_new_len(padded->str, (gssize)padded->len);
    g_string_insert_c(file, 20 + length++, ' ');
    memcpy(file->str + 12, &length, sizeof length);
    g_auto(Loaded) loaded = load_string("unpadded.glb", file);
    assert_int_equal(loaded.shape.count, MODEL_SITES);
}

static void assert_draft_refused(const char *accessor, const char *members, const char *cause) {
    GltfDraft draft = gltf_square();
    gltf_add_accessor(&draft, accessor);
    g_autofree char *path = scratch_string("small.glb", gltf_finish(&draft, "%s", members));
    assert_refused(load_file(path, 1), "small.glb", cause);
}

TEST(a_small_file_cannot_take_the_machine) {
    need_linux(); // Wine sets no limit on a job's memory
#define INSTANCED                                                                                  \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':2}}}}]"
    assert_draft_refused("{}", "'nodes':[{'children':[1,1]},{'children':[2,2]},{}]",
                         "a child twice");
    assert_draft_refused("{}", "'nodes':[{'children':[1]},{'children':[0]}]", "a ring");
    assert_draft_refused("{'componentType':5126,'count':3e7,'type':'VEC3'}", INSTANCED,
                         "limit of 50 million");
#ifndef __SANITIZE_ADDRESS__ // under which there is no cap
    assert_draft_refused(
        "{'componentType':5126,'count':1e8,'type':'MAT4'}",
        "'meshes':[{'primitives':[]}],'nodes':[{'mesh':0,'skin':0}],'skins':[{'inverseBindMatrices':2}]",
        "limit of 2 GB of memory");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_follow_their_transform_wrap_and_set),
        cmocka_unit_test(emission_adds_its_colour_by_its_own_coordinates),
        cmocka_unit_test(alpha_modes_decide_what_is_there),
        cmocka_unit_test(lines_and_points_show_beside_triangles),
        cmocka_unit_test(strips_fans_instances_and_morph_targets_take_their_places),
        cmocka_unit_test(what_is_not_read_is_named_and_the_rest_shows),
        cmocka_unit_test(a_glb_without_its_padding_is_read),
        cmocka_unit_test(a_small_file_cannot_take_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
