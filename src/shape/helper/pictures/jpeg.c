// JPEG goes to libjpeg directly: gdk-pixbuf drops the inks of a CMYK file before its profile can be
// applied, and shows a file that is cut off as if it were whole.
#include "shape/helper/pictures/decoders.h"
#include "shape/helper/pictures/metadata.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

// libjpeg's error handler must not return, so it jumps to `escape`.
typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
} Reader;

static void give_up(j_common_ptr jpeg) {
    longjmp(((Reader *)jpeg)->escape, 1);
}

static void give_up_at_the_end(j_common_ptr jpeg, int level G_GNUC_UNUSED) {
    if (jpeg->err->msg_code == JWRN_JPEG_EOF) give_up(jpeg);
}

static void read_metadata(j_decompress_ptr jpeg, Decoded *decoded) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->marker == JPEG_APP0 + 1 && !decoded->orientation)
            decoded->orientation = exif_orientation((Bytes){marker->data, marker->data_length});
    JOCTET *profile = NULL;
    unsigned size = 0;
    if (jpeg_read_icc_profile(jpeg, &profile, &size))
        decoded->profile = g_bytes_new_with_free_func(profile, size, free, profile);
}

static bool read_picture(j_decompress_ptr jpeg, PictureWish wish, Progress progress,
                         Decoded *decoded, GError **error) {
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, true);
    Size size = {(int)jpeg->image_width, (int)jpeg->image_height};
    if (!picture_check_size(size, error)) return false;
    read_metadata(jpeg, decoded);
    decoded->is_cmyk = jpeg->out_color_space == JCS_CMYK;
    if (!decoded->is_cmyk) jpeg->out_color_space = JCS_EXT_RGBA;

    // A half, a quarter or an eighth comes straight from the DCT, for far less work.
    double scale = picture_wish_scale(picture_wish_stored(wish, decoded->orientation), size,
                                      (double)pixels_in(size));
    while (jpeg->scale_denom < 8 && scale * jpeg->scale_denom * 2 <= 1) jpeg->scale_denom *= 2;
    decoded->is_reduced = jpeg->scale_denom > 1;

    jpeg_start_decompress(jpeg);
    size = (Size){(int)jpeg->output_width, (int)jpeg->output_height};
    decoded->picture = (Picture){size, g_new(Rgba, pixels_in(size))};
    while (jpeg->output_scanline < jpeg->output_height) {
        Rgba *row = decoded->picture.pixels + (size_t)jpeg->output_scanline * jpeg->output_width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        progress_report(progress, jpeg->output_scanline, jpeg->output_height);
    }
    return true;
}

static bool explain(Reader *reader, GError **error) {
    if (reader->errors.msg_code == JWRN_JPEG_EOF) return file_is_cut_off(error);
    char cause[JMSG_LENGTH_MAX];
    reader->errors.format_message((j_common_ptr)&reader->jpeg, cause);
    return error_fail(error, "the JPEG cannot be read (%s); save it again", cause);
}

static bool read_or_explain(Reader *reader, Bytes file, PictureWish wish, Progress progress,
                            Decoded *decoded, GError **error) {
    if (setjmp(reader->escape)) return explain(reader, error);
    jpeg_create_decompress(&reader->jpeg);
    jpeg_mem_src(&reader->jpeg, file.data, (unsigned long)file.size);
    return read_picture(&reader->jpeg, wish, progress, decoded, error);
}

bool jpeg_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded,
                 GError **error) {
    Reader reader = {0};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = give_up;
    reader.errors.emit_message = give_up_at_the_end;
    bool is_read = read_or_explain(&reader, file, wish, progress, decoded, error);
    jpeg_destroy_decompress(&reader.jpeg);
    return is_read;
}
