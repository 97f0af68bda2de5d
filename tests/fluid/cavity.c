// cavity RE: prints "y u" along the centre line of the steady lid-driven cavity.
#include "fluid/tank.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char *end = NULL;
    double reynolds = argc == 2 ? g_ascii_strtod(argv[1], &end) : 0;
    if (!end || *end || !(reynolds > 0 && reynolds <= 1000)) {
        g_printerr("usage: cavity RE, with a Reynolds number above 0 and up to 1000\n");
        return ERROR_USAGE;
    }
    void *gpu = NULL;
    gpu_setup(&gpu);
    // Creeping flow is the same at any lower number, whose steps would be too short for a float.
    g_auto(Faces) cavity = tank_cavity(gpu, fmax(reynolds, .01), reynolds > 200 ? 128 : 64);
    enum { ROWS = 128 };
    for (int row = 0; row <= ROWS; row++)
        printf("%.5f %.5f\n", (double)row / ROWS, cavity_speed(&cavity, (double)row / ROWS));
    return gpu_teardown(&gpu);
}
