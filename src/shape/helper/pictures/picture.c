#include "shape/helper/memory.h"
#include "shape/helper/pictures/decoders.h"

#include <lcms2.h>

bool picture_check_size(Size size, GError **error) {
    enum { BYTES_A_PIXEL = 12 }; // in the decoder, in our copy, and while that is turned
    if (pixels_in(size) > (size_t)MOST_MEGAPIXELS * 1000000)
        return error_fail(error,
                          "its %dx%d pixels are over the limit of %d megapixels; scale it down",
                          size.width, size.height, MOST_MEGAPIXELS);
    memory_allow(BYTES_A_PIXEL * pixels_in(size));
    return true;
}

static bool is_transposed(int orientation) {
    return orientation >= 5 && orientation <= 8;
}

PictureWish picture_wish_stored(PictureWish wish, int orientation) {
    if (is_transposed(orientation)) wish.largest = (Size){wish.largest.height, wish.largest.width};
    return wish;
}

static void turn_upright(Picture *picture, int orientation) {
    if (orientation < 2 || orientation > 8) return;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Size size = picture->size;
    const Rgba *corner = picture->pixels + (from_right ? size.width - 1 : 0) +
                         (from_bottom ? pixels_in(size) - (size_t)size.width : 0);
    ptrdiff_t across = from_right ? -1 : 1, down = from_bottom ? -size.width : size.width;
    if (is_transposed(orientation)) {
        size = (Size){size.height, size.width};
        ptrdiff_t stored_across = across;
        across = down;
        down = stored_across;
    }
    Rgba *upright = g_new(Rgba, pixels_in(size)), *next = upright;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++) *next++ = corner[x * across + y * down];
    g_free(picture->pixels);
    *picture = (Picture){size, upright};
}

// False if there is no profile, or none that suits the pixels.
static bool apply_profile(Decoded *decoded) {
    if (!decoded->profile) return false;
    size_t size = 0;
    const void *data = g_bytes_get_data(decoded->profile, &size);
    cmsHPROFILE profile = cmsOpenProfileFromMem(data, (cmsUInt32Number)size);
    if (!profile) return false;
    cmsUInt32Number layout = decoded->is_cmyk ? TYPE_CMYK_8_REV
                             : cmsGetColorSpace(profile) == cmsSigGrayData
                                 ? TYPE_GRAY_8 | EXTRA_SH(3)
                                 : TYPE_RGBA_8;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, layout, srgb, TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC,
                           cmsFLAGS_BLACKPOINTCOMPENSATION);
    cmsCloseProfile(srgb);
    cmsCloseProfile(profile);
    if (!transform) return false;
    Picture *picture = &decoded->picture;
    cmsDoTransform(transform, picture->pixels, picture->pixels,
                   (cmsUInt32Number)pixels_in(picture->size));
    cmsDeleteTransform(transform);
    return true;
}

static void print_inks(Decoded *decoded) {
    bool is_profiled = apply_profile(decoded);
    Rgba *pixel = decoded->picture.pixels;
    for (Rgba *end = pixel + pixels_in(decoded->picture.size); pixel < end; pixel++) {
        int paper = is_profiled ? 255 : pixel->alpha; // what the black ink leaves
        *pixel = (Rgba){(uint8_t)(pixel->red * paper / 255), (uint8_t)(pixel->green * paper / 255),
                        (uint8_t)(pixel->blue * paper / 255), 255};
    }
}

bool picture_decode(Bytes file, PictureWish wish, Progress progress, Picture *picture,
                    bool *is_reduced, GError **error) {
    Decoded decoded = {0};
    bool is_jpeg = bytes_match(file, 0, "\xff\xd8\xff");
    bool is_tiff = bytes_match(file, 0, "II*") ||
                   (bytes_match(file, 0, "MM") && bytes_number(file, 2, 2, true) == 42);
    bool is_decoded =
        (is_jpeg   ? jpeg_decode
         : is_tiff ? tiff_decode
                   : pixbuf_decode)(file, wish, progress_part(progress, 0, 0.8f), &decoded, error);
    if (is_decoded) {
        if (decoded.is_cmyk) print_inks(&decoded);
        decoded.is_reduced |=
            picture_reduce(&decoded.picture, picture_wish_stored(wish, decoded.orientation));
        if (!decoded.is_cmyk) apply_profile(&decoded);
        turn_upright(&decoded.picture, decoded.orientation);
        *picture = decoded.picture;
        if (is_reduced) *is_reduced = decoded.is_reduced;
    } else {
        g_free(decoded.picture.pixels);
    }
    g_bytes_unref(decoded.profile);
    return is_decoded;
}
