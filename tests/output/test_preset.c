#include "output/fixtures.h"

#include "settings/preset.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

static Settings load(const char *source) {
    SettingsPatch preset;
    g_autoptr(GError) error = NULL;
    preset_load(source, &preset, &error);
    assert_no_error(error);
    Settings settings = settings_default();
    settings_patch(&settings, &preset);
    return settings;
}

static void save(const Settings *settings, const char *path) {
    SettingsPatch all = patch_of_all(settings, 0);
    assert_true(preset_save(&all, path, true, NULL));
}

static void assert_refused(const char *source, const char *words) {
    SettingsPatch preset;
    g_autoptr(GError) error = NULL;
    assert_false(preset_load(source, &preset, &error));
    assert_contains(error->message, words);
}

static void assert_same(const Settings *a, const Settings *b) {
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (!settings_agree(a, b, id)) fail_msg("%s differs", setting_table[id].name);
}

// The file stands for every preset that users have saved. It must never be edited.
TEST(version_1_opens_whole) {
    Settings settings = load(DATA_DIR "/version-1.ini");
    assert_int_equal(settings.scene, SCENE_SWARM);
    assert_int_equal(settings.particles, 2500000);
    assert_int_equal(settings.seed, 4000000000);
    assert_true(settings.speed == 0.75F && settings.reduce_motion);
    assert_int_equal(settings.palette.count, 2);
    assert_int_equal(settings.palette.colours[1].green, 0x80);
    assert_int_equal(settings.background.blue, 0xf0);
}

TEST(every_built_in_preset_loads) {
    g_auto(GStrv) names = preset_built_in_names();
    assert_true(g_strv_length(names) >= 9);
    for (char **name = names; *name; name++) {
        g_autofree char *shouted = g_ascii_strup(*name, -1);
        Settings plain = load(*name), loud = load(shouted);
        assert_same(&plain, &loud);
        assert_null(preset_path_of_name(*name, NULL));
    }
}

TEST(random_settings_survive_a_comma_locale) {
    use_german_numbers();
    Random random = {3};
    for (int round = 0; round < 10; round++) {
        Settings settings = settings_default();
        for (SettingId id = 0; id < SETTING_COUNT; id++) {
            const Setting *setting = &setting_table[id];
            double value = random_between(&random, setting->min, setting->max);
            void *field = settings_field(&settings, id);
            if (setting->type == SETTING_NUMBER) *(float *)field = (float)value;
            if (setting->type == SETTING_INTEGER) *(int64_t *)field = (int64_t)value;
            if (setting->type == SETTING_TEXT)
                g_strlcpy(field, round % 2 ? " \"a\\n\" # b" : "'c'\u00a0;d", SETTING_TEXT_SIZE);
        }
        save(&settings, "a.ini");
        Settings loaded = load("a.ini");
        assert_same(&loaded, &settings);
    }
}

TEST(typed_files_read_like_clean_ones) {
    put_file("clean.ini", "speed = 0.5\nnoise-scale = 2\npalette = #f00,#00f\n");
    Settings clean = load("clean.ini");
    const char *texts[] = {
        "\ufeffspeed=0,5\r\n\r\n  Noise_Scale\t=\u00a02.0  \r\npalette = #FF0000 ; #0000FF",
        "[look]\r; note\rspeed: .5 # slow\r--noise-scale = 2 ; fine\rpalette = \"#f00 #00f\"\r",
        "# caf\xe9\nversion = 1\nspeed = 2\nspeed = '0.5'\nnoise-scale = 2\npalette = #f00 #00f # two\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        put_file("typed.ini", texts[i]);
        Settings typed = load("typed.ini");
        assert_same(&typed, &clean);
    }
    gsize length = 0;
    g_autofree char *wide = g_convert(texts[1], -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_file_set_contents("typed.ini", wide, (gssize)length, NULL);
    Settings typed = load("typed.ini");
    assert_same(&typed, &clean);
}

TEST(a_bad_line_is_named) {
    static const char *const cases[][2] = {
        {"\r\n# x\r\nspeeed = 1\r\n",
         "a.ini, line 3: unknown setting 'speeed'; did you mean 'speed'?"},
        {"speed = fast", "line 1: speed: 'fast' is not a number"},
        {"life = 1,500", "thousands or decimals"},
        {"\n# nothing\n", "a.ini is empty"},
        {"speed 1", "setting = value"},
        {"version = 3", "later release"},
        {"output = a.png", "unknown setting"},
        {"hands = camera", "unknown setting"},
        {"field = pipe", "not a regular file"},
    };
    make_pipe("pipe");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_file("a.ini", cases[i][0]);
        assert_refused("a.ini", cases[i][1]);
    }
    assert_refused("missing.ini", "cannot read missing.ini");
    g_autofree char *huge = g_strnfill(2 << 20, '\n');
    put_file("a.ini", huge);
    assert_refused("a.ini", "the limit is 1 MB");
}

TEST(a_preset_moves_with_its_field) {
    put_file("old/fields/mine.glsl", "");
    Settings settings = settings_default();
    g_strlcpy(settings.field, "old/fields/mine.glsl", SETTING_TEXT_SIZE);
    save(&settings, "old/a.ini");
    g_rename("old", "new");
    settings = load("new/a.ini");
    assert_contains_path(settings.field, "/new/fields/mine.glsl");
}

TEST(own_presets_have_names) {
    Settings settings = settings_default();
    settings.speed = 1.5F;
    g_autofree char *path = preset_path_of_name("Slow v1.2", NULL);
    save(&settings, path);
    g_autofree char *shouted = preset_path_of_name("SLOW V1.2", NULL);
    assert_string_equal(shouted, path);
    assert_contains_path(path, "home/.config/curlfield/presets/Slow v1.2.ini");
    g_auto(GStrv) names = preset_user_names();
    assert_int_equal(g_strv_length(names), 1);
    assert_true(load("slow V1.2").speed == 1.5F);
    assert_null(preset_path_of_name("../out", NULL));
}

TEST(damaged_presets_load_or_name_a_line) {
    g_autofree char *sample = get_file(DATA_DIR "/version-1.ini");
    Random random = {1};
    int loaded = 0;
    for (int round = 0; round < 600; round++) {
        g_autofree char *text = mutate(sample, &random);
        g_autoptr(GError) error = NULL;
        SettingsPatch preset;
        loaded += preset_parse(text, "a.ini", "/", &preset, &error);
        if (error) assert_contains(error->message, "a.ini, line ");
    }
    assert_in_range(loaded, 1, 599);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(version_1_opens_whole),
        IN_SCRATCH(every_built_in_preset_loads),
        IN_SCRATCH(random_settings_survive_a_comma_locale),
        IN_SCRATCH(typed_files_read_like_clean_ones),
        IN_SCRATCH(a_bad_line_is_named),
        IN_SCRATCH(a_preset_moves_with_its_field),
        IN_SCRATCH(own_presets_have_names),
        IN_SCRATCH(damaged_presets_load_or_name_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
