// Each setting that the panel shows for shapes changes their picture. The table gives the cases.
#include "shapes/playing.h"

typedef enum { MODEL, PICTURE, WORD, TWO_MODELS, ANIMATION } Subject;

// What a setting needs before it can show, and a value where none follows from its row.
static const struct {
    Subject subject;
    const char *with, *value;
} needs[SETTING_COUNT] = {
    [SETTING_field] = {.value = "vortex"},
    [SETTING_palette] = {.value = "ember"},
    [SETTING_slow_colour] = {.with = "palette=#00f,#0f0"},
    [SETTING_fast_colour] = {.with = "palette=#00f,#0f0"},
    [SETTING_bloom] = {.with = "medium=glow"},
    [SETTING_focus] = {.with = "depth-of-field=0.5"},
    [SETTING_solid_count] = {.with = "solid=cube", .value = "10"},
    [SETTING_solid_file] = {.with = "solid=mesh solid-count=50"},
    [SETTING_restyle] = {.with = "wind=1"},
    [SETTING_hold] = {.subject = TWO_MODELS, .with = "hold=0.01"},
    [SETTING_morph_time] = {.subject = TWO_MODELS, .with = "hold=0.01 morph-time=0.3"},
    [SETTING_scatter] = {.subject = TWO_MODELS, .with = "hold=0.01 morph-time=0.3"},
    [SETTING_keep_visible] = {.subject = PICTURE},
    [SETTING_relief] = {.subject = PICTURE},
    [SETTING_font] = {.subject = WORD, .value = "Serif Italic"},
    [SETTING_clip] = {.subject = ANIMATION},
    [SETTING_clip_speed] = {.subject = ANIMATION},
};

static char *model_file(void) {
    return scratch_file("wedge.obj", "v -1 -1 0\nv 1 -1 0.5\nv 0 1 0\nv 0 0 -1\nf 1 2 3\nf 1 3 4\n",
                        -1);
}

static char *dark_logo_file(void) {
    Picture logo = {{8, 8}, g_new0(Rgba, 64)};
    for (int i = 1; i < 64; i++) logo.pixels[i].alpha = 255;
    return scratch_png("logo.png", logo);
}

static void change(Settings *settings, SettingId id) {
    const Setting *setting = &setting_table[id];
    void *field = settings_field(settings, id);
    g_autofree char *model = model_file();
    const char *text = needs[id].value;
    if (!text && setting->type == SETTING_COLOUR) text = "#c04020";
    if (!text && setting->flags & SETTING_FILE) text = model;
    if (text)
        assert_true(settings_parse(settings, id, text, NULL));
    else if (setting->type == SETTING_NUMBER)
        *(float *)field += (float)(0.4 * (setting->max - *(float *)field));
    else if (setting->type == SETTING_INTEGER)
        *(int64_t *)field = (int64_t)setting->min;
    else if (setting->type == SETTING_SWITCH)
        *(bool *)field ^= true;
    else if (setting->type == SETTING_CHOICE)
        *(int *)field += 1;
    else
        fail_msg("%s needs a value", setting->name);
}

// After a short drag through a shape that smokes and erodes.
static Image picture_of(Gpu *gpu, SettingId id, bool is_changed) {
    Subject subject = needs[id].subject;
    g_autofree char *path = subject == PICTURE ? dark_logo_file() : model_file();
    Event shapes[] = {
        {.kind = subject == WORD ? EVENT_TEXT : EVENT_FILE, .text = subject == WORD ? "R" : path},
        {.kind = EVENT_TEXT, .text = "R"}};
    g_autofree char *text =
        g_strconcat("scene=shapes particles=1000 dissolve=0.6 erode=0.3 air-grid=16 ",
                    id == SETTING_wake ? "" : "wake=0 ", needs[id].with, NULL);
    Settings settings = settings_of(g_strstrip(text));
    if (is_changed) change(&settings, id);
    Rig rig = {.params = {.gpu = gpu,
                          .settings = &settings,
                          .size = {48, 32},
                          .shapes = {shapes, 1 + (subject == TWO_MODELS)}}};
    g_autoptr(GError) error = NULL;
    rig.engine = engine_create(&rig.params, &error);
    assert_no_error(error);
    Image image = {0};
    for (int frame = 0; frame < 5; frame++) {
        rig_point(&rig, POINTER_ATTRACT, 0.4 + 0.05 * frame, 0.5);
        image_destroy(&image);
        image = rig_draw(&rig, 1. / 30);
    }
    rig_close(&rig);
    return image;
}

TEST(every_setting_that_is_shown_changes_the_picture) {
    g_auto(Image) usual = picture_of(*state, SETTING_dissolve, false);
    g_autoptr(GString) idle = g_string_new(NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!setting_matters(id, SCENE_SHAPES) ||
            !(setting_table[id].flags & (ON_MOTION | ON_LOOK)) ||
            needs[id].subject == ANIMATION) // test_motion.c has those
            continue;
        bool is_usual = !needs[id].with && needs[id].subject == MODEL && id != SETTING_wake;
        g_auto(Image) own = is_usual ? (Image){0} : picture_of(*state, id, false);
        g_auto(Image) changed = picture_of(*state, id, true);
        if (image_largest_difference(is_usual ? &usual : &own, &changed) < 2)
            g_string_append_printf(idle, " %s", setting_table[id].name);
    }
    assert_string_equal(idle->str, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_that_is_shown_changes_the_picture),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
