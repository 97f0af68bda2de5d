#include "export/encoder.h"

#include "export/png.h"
#include "export/stream.h"
#include "export/video.h"

Encoder *encoder_create(OutputFormat format, const EncoderParams *params, GError **error) {
    if (format == FORMAT_STREAM) return stream_encoder_create(params, error);
    bool is_png = format == FORMAT_STILL || format == FORMAT_FRAMES;
    return is_png ? png_encoder_create(params, error) : video_encoder_create(format, params, error);
}

void encoder_destroy(Encoder *encoder) {
    if (encoder) encoder->destroy(encoder);
}
