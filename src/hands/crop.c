#include "hands/crop.h"

#include <cglm/vec2.h>
#include <string.h>

Crop crop_whole(Size size) {
    float width = (float)size.width, height = (float)size.height;
    return (Crop){.centre = {width / 2, height / 2}, .up = {0, -1}, .side = fmaxf(width, height)};
}

void crop_aim(Crop *crop, const vec2 from, const vec2 to) {
    glm_vec2_normalize_to((vec2){to[0] - from[0], to[1] - from[1]}, crop->up);
}

void crop_locate(const Crop *crop, float x, float y, vec2 place) {
    float right = (x - 0.5f) * crop->side, up = (0.5f - y) * crop->side;
    place[0] = crop->centre[0] + up * crop->up[0] - right * crop->up[1];
    place[1] = crop->centre[1] + up * crop->up[1] + right * crop->up[0];
}

static void sample_bilinear(const VideoPicture *picture, const vec2 place, float rgb[3]) {
    int width = picture->size.width, height = picture->size.height;
    if (!(place[0] >= 0 && place[0] < (float)width && place[1] >= 0 && place[1] < (float)height)) {
        memset(rgb, 0, 3 * sizeof *rgb);
        return;
    }
    float x = glm_max(place[0] - 0.5f, 0), y = glm_max(place[1] - 0.5f, 0);
    int column = (int)x, row = (int)y;
    int right = column + 1 < width, down = row + 1 < height ? width : 0;
    x -= (float)column;
    y -= (float)row;
    float ycc[3];
    const uint8_t *corner = picture->planes + row * width + column;
    for (int plane = 0; plane < 3; plane++) {
        const uint8_t *at = corner + plane * width * height;
        ycc[plane] =
            glm_lerp(glm_lerp(at[0], at[right], x), glm_lerp(at[down], at[down + right], x), y) *
            (1.f / 255);
    }
    float blue = ycc[1] - 128.f / 255, red = ycc[2] - 128.f / 255;
    rgb[0] = glm_clamp_zo(ycc[0] + 1.402f * red);
    rgb[1] = glm_clamp_zo(ycc[0] - 0.34414f * blue - 0.71414f * red);
    rgb[2] = glm_clamp_zo(ycc[0] + 1.772f * blue);
}

void crop_sample(const Crop *crop, const VideoPicture *picture, int side, float *rgb) {
    float pixel = 1 / (float)side;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++, rgb += 3) {
            vec2 place;
            crop_locate(crop, ((float)column + 0.5f) * pixel, ((float)row + 0.5f) * pixel, place);
            sample_bilinear(picture, place, rgb);
        }
}
