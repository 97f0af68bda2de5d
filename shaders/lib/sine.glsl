#include "lib/hash.glsl"

// The sine of an angle in whole turns.
float sine(float turns) {
#ifdef SOFTWARE
    // Within 1e-5, at a fraction of the cost of llvmpipe's own.
    float x = turns - roundEven(turns), squared = x * x;
    return x * (.25 - squared) *
           (25.132286 + squared * (-64.799154 + squared * (66.319292 - squared * 32.879438)));
#else
    return sin(TAU * turns);
#endif
}
