// The share of a Gaussian that lies below `x` radii. The logistic form is within 0.04% of erf.
float share_below(float x) {
    x = clamp(x, -4., 4.);
    return 1. / (1. + exp(-x * (2.2568 + .2018 * x * x)));
}
