#include "export/video.h"

#include "export/ffmpeg.h"
#include "export/h264.h"

#include <glib/gstdio.h>

// Left to itself ffmpeg converts with the BT.601 matrix and tags nothing, and players guess BT.709.
#define TO_BT709                                                                                   \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"        \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
#define BT709_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

typedef struct {
    Encoder encoder;
    OutputFormat format;
    AtomicFile file;
    AtomicFile frames,
        palette; // a GIF's colours are chosen from all its frames, which wait on disk
    Ffmpeg *ffmpeg;
    GThreadPool *sender; // one thread
    int has_stopped;     // atomic
} VideoEncoder;

// For the fixed options of this file only: it splits them at spaces.
G_GNUC_PRINTF(2, 3) static void add_words(GStrvBuilder *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_strv_builder_addv(arguments, (const char **)words);
}

static bool add_mp4(GStrvBuilder *arguments, const EncoderParams *params, GError **error) {
    const char *codec = h264_options(params, error);
    if (!codec) return false;
    // Browsers play only 4:2:0, whose sides are even: an odd one repeats its last pixels.
    int right = params->size.width % 2, bottom = params->size.height % 2;
    g_autofree char *pad = g_strdup_printf("pad=iw+%d:ih+%d,fillborders=0:%d:0:%d:smear,", right,
                                           bottom, right, bottom);
    add_words(arguments, "-vf %s" TO_BT709 " -pix_fmt yuv420p " BT709_TAGS,
              right || bottom ? pad : "");
    add_words(arguments, "%s -movflags +faststart -f mp4", codec);
    return true;
}

static void add_webm(GStrvBuilder *arguments, bool has_alpha) {
    add_words(arguments, "-vf " TO_BT709 " -pix_fmt %s " BT709_TAGS,
              has_alpha ? "yuva420p" : "yuv420p");
    add_words(arguments, "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -threads %u -f webm",
              MIN(g_get_num_processors(), 16));
}

static void add_mov(GStrvBuilder *arguments, bool has_alpha) {
    add_words(arguments, "-vf " TO_BT709 " " BT709_TAGS " -c:v prores_ks %s -f mov",
              has_alpha ? "-profile:v 4444 -pix_fmt yuva444p10le -alpha_bits 8"
                        : "-profile:v hq -pix_fmt yuv422p10le");
}

static void add_gif_sources(GStrvBuilder *arguments, const VideoEncoder *video) {
    add_words(arguments, "-vf palettegen=reserve_transparent=0 -c:v rawvideo -f nut");
    g_strv_builder_add(arguments, video->palette.path);
    add_words(arguments, "-c:v ffv1 -level 3 -pix_fmt bgr0 -f nut");
    g_strv_builder_add(arguments, video->frames.path);
}

static Ffmpeg *start(const VideoEncoder *video, GStrvBuilder *arguments, GError **error) {
    g_auto(GStrv) words = g_strv_builder_end(arguments);
    return ffmpeg_start((const char *const *)words, video->file.name, error);
}

static Ffmpeg *start_encoding(const VideoEncoder *video, const EncoderParams *params,
                              GError **error) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    add_words(arguments, "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %s -i pipe:0",
              params->has_alpha ? "rgba" : "rgb0", params->size.width, params->size.height,
              g_ascii_formatd(rate, sizeof rate, "%.9g", params->fps));
    if (!soundtrack_add(&params->sound, video->format, arguments, error)) return NULL;
    add_words(arguments, "-fflags +bitexact"); // no random identifiers: same frames, same file
    if (video->format == FORMAT_MP4 && !add_mp4(arguments, params, error)) return NULL;
    if (video->format == FORMAT_WEBM) add_webm(arguments, params->has_alpha);
    if (video->format == FORMAT_MOV) add_mov(arguments, params->has_alpha);
    if (video->format == FORMAT_GIF)
        add_gif_sources(arguments, video);
    else
        g_strv_builder_add(arguments, video->file.path);
    return start(video, arguments, error);
}

static bool make_gif(VideoEncoder *video, GError **error) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add_many(arguments, "-f", "nut", "-i", video->frames.path, "-f", "nut", "-i",
                            video->palette.path, NULL);
    // Ordered dither stands still, where error diffusion would crawl.
    add_words(arguments, "-lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif");
    g_strv_builder_add(arguments, video->file.path);
    ffmpeg_destroy(video->ffmpeg);
    video->ffmpeg = start(video, arguments, error);
    return video->ffmpeg && ffmpeg_wait(video->ffmpeg, error);
}

static void send_band(void *item, void *context) {
    g_autofree PixelRows *band = item;
    VideoEncoder *video = context;
    if (!ffmpeg_send(video->ffmpeg, band)) g_atomic_int_set(&video->has_stopped, true);
    g_bytes_unref(band->pixels);
}

static void stop_sending(VideoEncoder *video) {
    if (video->sender) g_thread_pool_free(g_steal_pointer(&video->sender), false, true);
}

static bool finish(Encoder *encoder, GError **error) {
    VideoEncoder *video = (VideoEncoder *)encoder;
    stop_sending(video);
    if (!ffmpeg_wait(video->ffmpeg, error)) return false;
    if (video->format == FORMAT_GIF && !make_gif(video, error)) return false;
    GStatBuf file;
    if (g_stat(video->file.path, &file) != 0 || file.st_size == 0)
        return error_fail(error, "cannot write %s: ffmpeg produced nothing", video->file.name);
    return atomic_file_commit(&video->file, error);
}

static bool add(Encoder *encoder, const PixelRows *band, GError **error) {
    VideoEncoder *video = (VideoEncoder *)encoder;
    if (g_atomic_int_get(&video->has_stopped)) return finish(encoder, error); // which tells why
    g_bytes_ref(band->pixels);
    g_thread_pool_push(video->sender, g_memdup2(band, sizeof *band), NULL);
    return true;
}

static void destroy(Encoder *encoder) {
    VideoEncoder *video = (VideoEncoder *)encoder;
    if (video->ffmpeg) ffmpeg_kill(video->ffmpeg);
    stop_sending(video);
    ffmpeg_destroy(video->ffmpeg);
    atomic_file_discard(&video->file);
    atomic_file_discard(&video->frames);
    atomic_file_discard(&video->palette);
    g_free(video);
}

static bool open_files(VideoEncoder *video, const EncoderParams *params, GError **error) {
    if (!atomic_file_check(params->files, params->path, error) ||
        !atomic_file_open(&video->file, params->files, params->path, error))
        return false;
    return video->format != FORMAT_GIF ||
           (atomic_file_open(&video->frames, params->files, params->path, error) &&
            atomic_file_open(&video->palette, params->files, params->path, error));
}

Encoder *video_encoder_create(OutputFormat format, const EncoderParams *params, GError **error) {
    VideoEncoder *video = g_new(VideoEncoder, 1);
    *video = (VideoEncoder){.encoder = {add, finish, destroy}, .format = format};
    if (open_files(video, params, error)) video->ffmpeg = start_encoding(video, params, error);
    if (!video->ffmpeg) {
        destroy(&video->encoder);
        return NULL;
    }
    video->sender = g_thread_pool_new(send_band, video, 1, true, NULL);
    return &video->encoder;
}
