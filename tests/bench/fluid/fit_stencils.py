#!/usr/bin/env python3
"""Prints the tables of shaders/fluid/stencils.glsl. Needs NumPy.

One level of the V-cycle answers a source b with  p = LOCAL b + PROLONG solve(RESTRICT b).
On a periodic grid that couples each frequency only with its three aliases, so the residual
b - A p is a 4x4 matrix for each coarse frequency. Damped Gauss-Newton makes those matrices small.
"""
import numpy as np

REACH = 5
PAIRS = [(i, j) for i in range(REACH) for j in range(i + 1)]

# The two lowest frequencies pin down the behaviour on smooth fields.
steps = np.concatenate([[0.01, 0.05], (np.arange(12) + 0.5) / 12 * np.pi / 2])
low_x, low_y = np.array([(x, y) for x in steps for y in steps if x >= y]).T
wave_x = low_x[:, None] + np.pi * np.array([0, 1, 0, 1])
wave_y = low_y[:, None] + np.pi * np.array([0, 0, 1, 1])


def laplacian(x, y):
    return 4 - 2 * np.cos(x) - 2 * np.cos(y)


def responses(shift):
    """The frequency response of each weight, with the eight that mirror it."""

    def line(ring, wave):
        return (2 if ring + shift else 1) * np.cos((ring + shift) * wave)

    return np.stack(
        [sum(line(a, wave_x) * line(b, wave_y) for a, b in {(i, j), (j, i)}) for i, j in PAIRS], -1
    )


BETWEEN, CENTRED = responses(0.5), responses(0)


def residuals(weights):
    restrict, prolong, local = np.split(weights, 3)
    fine, coarse = laplacian(wave_x, wave_y), laplacian(2 * low_x, 2 * low_y)[:, None]
    near = np.eye(4) * (1 - fine * (CENTRED @ local))[:, :, None]
    far = (fine * (BETWEEN @ prolong / 4) / coarse)[:, :, None] * (BETWEEN @ restrict)[:, None, :]
    return near - far


def fit():
    spline = np.array([10, 5, 1, 0, 0]) / 16
    transfer = [spline[i] * spline[j] for i, j in PAIRS]
    weights = np.array(2 * transfer + [0.3] + [0] * (len(PAIRS) - 1))
    identity = np.eye(len(weights))
    for _ in range(60):
        now = residuals(weights).ravel()
        slopes = np.stack([residuals(weights + 1e-6 * e).ravel() - now for e in identity], 1) / 1e-6
        weights -= np.linalg.solve(slopes.T @ slopes + 1e-3 * identity, slopes.T @ now)
    # The shader takes it for granted that prolonging keeps a constant.
    restrict, prolong, local = np.split(weights, 3)
    gain = sum(w * (1 if i == j else 2) for w, (i, j) in zip(prolong, PAIRS))
    return np.concatenate([restrict * gain, prolong / gain, local])


weights = fit()
print(f"// A level leaves at most {np.linalg.norm(residuals(weights), axis=1).max():.2%} of any wave.")
for name, table in zip(["RESTRICT", "PROLONG", "LOCAL"], np.split(weights, 3)):
    rows = [[f"{w: .9f}" for w, (i, _) in zip(table, PAIRS) if i == row] for row in range(REACH)]
    print(f"const float {name}[15] = float[](")
    print(",\n".join("    " + ", ".join(row) for row in rows) + ");")
