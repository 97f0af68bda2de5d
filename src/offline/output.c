#include "offline/output.h"

#include "air/air.h"
#include "audio/decoder.h"
#include "cli/destinations.h"
#include "cli/help.h"
#include "export/blend.h"
#include "export/progress.h"
#include "export/readback.h"
#include "offline/headless.h"
#include "offline/output_cloud.h"
#include "offline/output_interrupt.h"
#include "offline/output_signals.h"

#include <math.h>

#define DEFAULT_FPS 60.0
#define DEFAULT_VIDEO_SECONDS 10.0
#define STREAM_SECONDS 1e6 // unless its reader ends first
#define SHUTTER 0.5        // of a frame, as a film camera's
#define BLEND_SECONDS 1.0  // where a loop's ends are blended

// Progress counts work in steps. Drawing and encoding this many pixels is taken for one more.
#define PIXELS_PER_STEP 1e6

typedef struct {
    const Options *options;
    OutputFormat format;
    EncoderParams file;
    double seconds;
    int64_t frames; // of a video
    SoundCue song;  // from --audio
    AtomicFiles files;

    Headless headless;
    Encoder *encoder, *blender;
    Readback *readback;

    ProgressReport progress;
    double work_done, work;
} Output;

static void plan_sound(Output *output, const Take *take) {
    const char *audio = output->options->audio;
    Soundtrack *sound = &output->file.sound;
    output->song = (SoundCue){.path = audio};
    if (audio && !g_str_equal(audio, SOUND_STREAM))
        *sound = (Soundtrack){.cues = &output->song, .count = 1};
    else if (take)
        *sound = (Soundtrack){.cues = (SoundCue *)take_outline(take)->songs->data,
                              .count = (int)take_outline(take)->songs->len};
    sound->seconds = (double)output->frames / output->file.fps;
}

static void plan(Output *output, const Start *start) {
    const Take *take = start->take;
    const Options *options = output->options;
    output->file = (EncoderParams){
        .path = options->output,
        .files = &output->files,
        .size = headless_size(options),
        .fps = output->format == FORMAT_GIF ? GIF_MOST_FPS : DEFAULT_FPS,
        .has_alpha = options->transparent,
        .is_deep = options->is_deep,
    };
    if (options->fps > 0) output->file.fps = options->fps;
    output->seconds = format_has_every_frame(output->format) ? DEFAULT_VIDEO_SECONDS : 0;
    if (output->format == FORMAT_STREAM && !options->loop) output->seconds = STREAM_SECONDS;
    bool has_length = take && take_outline(take)->seconds > 0;
    if (has_length) output->seconds = take_outline(take)->seconds;
    bool runs = format_has_every_frame(output->format) || output->format == FORMAT_SIGNALS;
    if (start->song && runs && (options->audio || !has_length))
        output->seconds = song_seconds(start->song);
    if (options->duration >= 0) output->seconds = options->duration;
    output->frames = MAX(1, llround(output->seconds * output->file.fps));
    plan_sound(output, take);
}

static void count_work(Output *output, double work) {
    output->work_done += work;
    progress_update(&output->progress, MIN(output->work_done / output->work, 1));
}

static double picture_work(Size size) {
    return (double)size.width * size.height / PIXELS_PER_STEP;
}

static void receive_band(void *context, const Texture *band, int top) {
    Output *output = context;
    readback_receive(output->readback, band, top);
    count_work(output, picture_work(band->size));
}

static float shutter_of(const Output *output) {
    return format_has_every_frame(output->format) ? (float)(SHUTTER / output->file.fps) : 0;
}

// A frame that is seen, or else one that comes `seen_in` seconds before the next that is.
static FrameParams frame_of(Output *output, double seconds, bool is_seen, double seen_in) {
    return (FrameParams){
        .seconds = seconds,
        .size = output->file.size,
        .least_shutter = shutter_of(output),
        .unseen = !is_seen,
        .seen_in = seen_in,
        .sink = is_seen ? (PictureSink){receive_band, output} : (PictureSink){0},
    };
}

static bool play(Output *output, FrameParams frame, GError **error) {
    if (!headless_frame(&output->headless, &frame, error)) return false;
    count_work(output, 1);
    return !output->readback || readback_check(output->readback, error);
}

// Steps to the end, the last step shorter if need be, and draws nothing on the way.
static bool render_moment(Output *output, GError **error) {
    bool has_picture = output->format == FORMAT_STILL;
    if (has_picture) output->readback = readback_create(output->headless.gpu, output->encoder);
    double fps = output->file.fps, time = 0;
    int64_t steps = (int64_t)ceil((output->seconds - 1e-5) * fps), moving = steps;
    const Take *take = output->headless.player.take;
    steps +=
        take && take_outline(take)->ends_paused && take_outline(take)->seconds == output->seconds;
    output->work = (double)steps + 1 + (has_picture ? picture_work(output->file.size) : 0);
    count_work(output, 0);
    for (int64_t step = 0; step <= steps; step++) {
        double seconds = step && step <= moving ? MIN(1 / fps, output->seconds - time) : 0;
        time += seconds;
        double seen_in = has_picture ? output->seconds - time : INFINITY;
        if (!play(output, frame_of(output, seconds, has_picture && step == steps, seen_in), error))
            return false;
    }
    if (has_picture) return readback_finish(output->readback, error);
    g_auto(AtomicFile) file = {0};
    return atomic_file_open(&file, &output->files, output->file.path, error) &&
           cloud_write(output->headless.player.engine, &file, error) &&
           atomic_file_commit(&file, error);
}

// Plays the loop once unseen, so that its first frame already bears the marks of its last.
static bool rehearse(Output *output, int64_t frames, GError **error) {
    double step = 1 / output->file.fps;
    for (int64_t i = 0; i < frames; i++)
        if (!play(output, frame_of(output, i ? step : 0, false, (double)(frames - i) * step),
                  error))
            return false;
    return true;
}

static bool draw_lead_in(Output *output, int64_t frames, GError **error) {
    for (int64_t i = 0; i < frames; i++) {
        FrameParams frame = frame_of(output, i ? 1 / output->file.fps : 0, true, 0);
        if (!headless_lead_in(&output->headless, &frame, error) ||
            !readback_check(output->readback, error))
            return false;
        count_work(output, 1);
    }
    return true;
}

static void begin_again(Output *output, double step) {
    Player *player = &output->headless.player;
    player_rewind(player, step);
    const SoundCue *cue = output->file.sound.cues;
    if (output->file.sound.count && cue->time == 0)
        event_send(player_sink(player),
                   &(Event){.kind = EVENT_AUDIO, .text = cue->path, .x = (float)cue->position});
}

static bool render_video(Output *output, GError **error) {
    double step = 1 / output->file.fps;
    int64_t rehearsed = 0, blended = 0;
    if (output->options->loop) {
        bool has_input = headless_has_input(&output->headless);
        bool leaves_wakes = air_takes_wakes(engine_settings(output->headless.player.engine));
        if (!engine_status(output->headless.player.engine).can_loop ||
            (has_input && (leaves_wakes || !headless_has_only_pointers(&output->headless))))
            blended = MIN(llround(BLEND_SECONDS / step), output->frames / 2);
        else if (has_input)
            rehearsed = output->frames;
    }
    if (blended) {
        output->blender =
            blend_encoder_create(output->encoder, &output->file, output->frames, blended, error);
        if (!output->blender) return false;
    }
    output->readback =
        readback_create(output->headless.gpu, blended ? output->blender : output->encoder);
    output->work = (double)rehearsed +
                   (double)(blended + output->frames) * (1 + picture_work(output->file.size));
    count_work(output, 0);

    if (!rehearse(output, rehearsed, error) || !draw_lead_in(output, blended, error)) return false;
    bool has_begun = rehearsed || blended;
    if (has_begun) begin_again(output, step);
    for (int64_t i = 0; i < output->frames; i++)
        if (!play(output, frame_of(output, i || has_begun ? step : 0, true, 0), error))
            return false;
    return readback_finish(output->readback, error);
}

static bool open_file(Output *output, GError **error) {
    if (output->format == FORMAT_CLOUD)
        return atomic_file_check(&output->files, output->file.path, error);
    output->encoder = encoder_create(output->format, &output->file, error);
    return output->encoder;
}

static bool open_engine(Output *output, Start *start, GError **error) {
    EngineParams params = {
        .size = output->file.size,
        .loop_seconds = output->options->loop ? (double)output->frames / output->file.fps : 0,
        .loop_fps = output->file.fps,
        .loop_shutter = shutter_of(output),
        .transparent = output->file.has_alpha,
        .is_deep = output->file.is_deep,
    };
    return headless_open(&output->headless, output->options, start, params, error);
}

static void close_all(Output *output) {
    encoder_destroy(output->blender);
    encoder_destroy(output->encoder);
    readback_destroy(output->readback);
    headless_close(&output->headless, NULL);
}

static char *describe_what_is_kept(const Output *output) {
    const char *path = output->file.path;
    int count = output->files.committed;
    if (output->format == FORMAT_STREAM) return g_strdup("the stream has ended");
    g_autofree char *first = format_frame_path(path, 0);
    g_autofree char *last = format_frame_path(path, count - 1);
    if (count > 1) return g_strdup_printf("kept %d frames, %s to %s", count, first, last);
    if (output->format == FORMAT_FRAMES) path = first;
    if (count == 1) return g_strdup_printf("kept %s", path);
    return g_file_test(path, G_FILE_TEST_EXISTS)
               ? g_strdup_printf("nothing new was kept, and %s is as it was", path)
               : g_strdup_printf("nothing was kept, and %s was not created", path);
}

static void abandon(void *context) {
    Output *output = context;
    atomic_files_halt(&output->files);
    progress_end(&output->progress);
    g_autofree char *kept = describe_what_is_kept(output);
    g_autofree char *message = g_strconcat("interrupted; ", kept, NULL);
    help_complain(message);
}

static bool render(Output *output, Start *start, GError **error) {
    if (output->format == FORMAT_SIGNALS) {
        if (song_warning(start->song)) help_complain(song_warning(start->song));
        return signals_write(start->song, output->file.fps, output->frames, &output->files,
                             output->file.path, error);
    }
    return open_file(output, error) && open_engine(output, start, error) &&
           (format_has_every_frame(output->format) ? render_video : render_moment)(output, error) &&
           player_stop_recording(&output->headless.player, error);
}

bool run_output(const Options *options, GError **error) {
    Output output = {
        .options = options,
        .files.writer = OUTPUT_WRITER,
        .progress = {.name = options->output, .is_for_program = options->progress},
    };
    g_auto(Start) start = {0};
    if (!format_of_path(options->output, &output.format, error) ||
        !start_resolve(&start, options, NULL, error) || !start_load_song(&start, options, error))
        return false;
    plan(&output, &start);
    if (output.format == FORMAT_FRAMES &&
        !destinations_check_frames(options->output, output.frames, error))
        return false;

    Interrupt *interrupt = interrupt_watch(abandon, &output);
    g_autoptr(GError) failure = NULL;
    bool is_done = render(&output, &start, &failure);
    close_all(&output);
    interrupt_unwatch(interrupt);
    progress_end(&output.progress);
    if (is_done) return true;
    g_autofree char *kept = output.files.committed ? describe_what_is_kept(&output) : NULL;
    g_set_error(error, failure->domain, failure->code, "%s%s%s", failure->message, kept ? "; " : "",
                kept ? kept : "");
    return false;
}
