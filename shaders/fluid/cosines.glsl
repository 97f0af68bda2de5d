// The cosines that are the Laplacian's own waves between walls. With INVERSE, they lead from a
// spectrum to the cells; otherwise from the cells to a spectrum.

const float PI = 3.14159265;

// Along one axis, how the two values of block `from` enter the two of block `to`.
mat2 cosines(int from, int to, float cells) {
#ifdef INVERSE
    vec2 wave = vec2(2 * from) + vec2(0, 1), cell = vec2(2 * to) + vec2(.5, 1.5);
    mat2 phase = outerProduct(cell, wave * PI / cells);
#else
    vec2 wave = vec2(2 * to) + vec2(0, 1), cell = vec2(2 * from) + vec2(.5, 1.5);
    mat2 phase = outerProduct(wave * PI / cells, cell);
#endif
    return mat2(cos(phase[0]), cos(phase[1]));
}
