#include "support/flashes.h"

double image_luminance(const Image *image) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    int pixels = image->size.width * image->size.height;
    for (int i = 0; i < pixels; i++) {
        for (int c = 0; c < 3; c++) {
            double code = image->pixels[i][c] / 255.;
            sum += weights[c] * (code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4));
        }
    }
    return sum / pixels;
}

Flashes flashes_of(const double *luminance, int frames, int fps) {
    Flashes flashes = {0};
    g_autofree int *changes = g_new0(int, (size_t)frames); // up to each frame
    double low = luminance[0], high = low, darkest = low,
           lightest = low; // the first two since a change
    for (int i = 1, direction = 0; i < frames; i++) {
        double now = luminance[i];
        bool rises = direction <= 0 && now - low >= 0.1 && low < 0.8;
        bool falls = direction >= 0 && high - now >= 0.1 && now < 0.8;
        if (rises || falls) direction = rises ? 1 : -1, low = high = now;
        low = fmin(low, now), high = fmax(high, now);
        darkest = fmin(darkest, now), lightest = fmax(lightest, now);
        changes[i] = changes[i - 1] + (rises || falls);
        flashes.a_second = fmax(flashes.a_second, (changes[i] - changes[MAX(i - fps, 0)]) / 2.);
        flashes.largest_step = fmax(flashes.largest_step, fabs(now - luminance[i - 1]));
    }
    flashes.range = lightest - darkest;
    return flashes;
}
