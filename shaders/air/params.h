#pragma once
#include "lib/shared.h"

#define AIR_MOST_PUSHES 32

// Units a second. No part of the velocity passes it, whatever pushes the air.
#define AIR_TOP_SPEED 6.f

// One step of the air.
BLOCK(AirParams, air, {
    vec4 corner;     // xyz: the box's lowest corner; w: a cell's side
    vec4 wind;       // xyz: how far the steady current moves the air in this step, in cells
    vec4 patches;    // xyz: phases of the pattern in a source's heat; w: its depth
    float seconds;   // that the forces act for, and that the last kick was meant for
    float coming;    // seconds of the step that particles are about to take
    float diffusion; // viscosity times seconds, in cells squared
    float kept;      // share of the velocity that drag leaves
    float heat_kept;
    float source_heat;
    float confinement; // the share by which it spins up eddies in this step
    float floor;       // height
    float margin;      // width of the layer along the walls that swallows motion
    float solidity;
    float movement_gain;
});

BLOCK(PushParams, pushes, {
    vec4 from[AIR_MOST_PUSHES];    // xyz: where it starts; w: 1 / radius
    vec4 way[AIR_MOST_PUSHES];     // xyz: its direction; w: its length in radii
    vec4 impulse[AIR_MOST_PUSHES]; // xyz: the velocity that it adds; w: how firmly it holds the air
    int on_screen;                 // this many come first, and are in screen units
    int count;
});

BLOCK(SweepParams, sweep, { float weight; });

BLOCK(RegridParams, regrid, { float ratio; }); // of a new cell's side to an old one's
