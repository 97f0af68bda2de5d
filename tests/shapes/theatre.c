#include "shapes/theatre.h"

void theatre_open(Theatre *theatre, const char *settings, char *const *paths) {
    g_autoptr(GError) error = NULL;
    Settings values = settings_default();
    values.scene = SCENE_SHAPES;
    g_auto(GStrv) words = g_strsplit_set(settings, " =", -1);
    for (char **word = words; *word; word += 2) {
        SettingId id = 0;
        if (setting_find(word[0], &id, &error)) settings_parse(&values, id, word[1], &error);
        assert_no_error(error);
    }
    int count = 0;
    for (; paths[count]; count++)
        theatre->shapes[count] = (Event){.kind = EVENT_FILE, .text = paths[count]};
    StageParams params = {
        .gpu = theatre->gpu,
        .settings = &values,
        .size = theatre->size,
        .shapes = theatre->shapes,
        .shape_count = count,
        .is_live = theatre->is_live,
        .loop_seconds = theatre->loop_seconds,
        .loop_fps = theatre->loop_fps,
    };
    theatre->stage = stage_create(&params, &error);
    assert_no_error(error);
}

void theatre_close(Theatre *theatre) {
    stage_destroy(theatre->stage);
}

void theatre_send(Theatre *theatre, Event event) {
    g_autoptr(GError) error = NULL;
    stage_apply(theatre->stage, &event, &error);
    assert_no_error(error);
}

static void run_frame(Theatre *theatre, FrameParams frame) {
    g_autoptr(GError) error = NULL;
    frame.size = theatre->size;
    stage_frame(theatre->stage, &frame, &error);
    assert_no_error(error);
}

void theatre_step(Theatre *theatre, double seconds) {
    run_frame(theatre, (FrameParams){.seconds = seconds, .unseen = true, .seen_in = 1e9});
}

typedef struct {
    Gpu *gpu;
    Rgba *pixels;
} Shown;

static void keep_picture(void *context, const Texture *band, int top) {
    Shown *shown = context;
    assert_int_equal(top, 0);
    size_t width = (size_t)band->size.width, height = (size_t)band->size.height;
    g_autofree Rgba *rows = g_new(Rgba, width * height);
    texture_read(shown->gpu, band, GL_UNSIGNED_BYTE, rows);
    for (size_t y = 0; y < height; y++)
        memcpy(shown->pixels + y * width, rows + (height - 1 - y) * width, width * sizeof(Rgba));
}

Rgba *theatre_draw(Theatre *theatre, double seconds, RendererKind renderer) {
    Shown shown = {theatre->gpu,
                   g_new0(Rgba, (size_t)theatre->size.width * (size_t)theatre->size.height)};
    run_frame(
        theatre,
        (FrameParams){.seconds = seconds, .renderer = renderer, .sink = {keep_picture, &shown}});
    return shown.pixels;
}

static bool keep_particles(void *context, const ParticleRecord *records, size_t count) {
    g_array_append_vals(context, records, (unsigned)count);
    return true;
}

ParticleRecord *theatre_particles(Theatre *theatre) {
    GArray *records = g_array_new(false, false, sizeof(ParticleRecord));
    g_autoptr(GError) error = NULL;
    stage_read_particles(theatre->stage, keep_particles, records, &error);
    assert_no_error(error);
    assert_int_equal(records->len, stage_settings(theatre->stage)->particles);
    return (ParticleRecord *)g_array_free(records, false);
}

char *scratch_plain(const char *name, Size size, Rgba colour) {
    Picture picture = quarters_picture(size);
    for (int i = 0; i < size.width * size.height; i++) picture.pixels[i] = colour;
    return scratch_png(name, picture);
}
