// Changes of the settings and the field, which are taken whole or not at all.
#pragma once

#include "engine/state.h"

// Makes `base` the base settings, works out this frame's, rebuilds what they need, and tells what
// has changed.
bool change_settings(Engine *engine, const Settings *base, GError **error);

// Works out this frame's settings, and makes no scene yet.
void change_prepare(Engine *engine);

// Moves eases and sound on by the frame's seconds, and this frame's settings with them. Nothing is
// rebuilt.
bool change_advance(Engine *engine, double seconds, GError **error);

// The field takes another text.
bool change_field(Engine *engine, const char *text, GError **error);

// Makes the scene anew, and starts its particles.
bool change_restart(Engine *engine, GError **error);

// The base settings, with this frame's automatic choices.
Settings change_as_recorded(const Engine *engine);

// Brings the job up to date with the scene, for a step of `seconds`.
void job_prepare(Engine *engine, const Strokes *strokes, float seconds);
void job_start_particles(Engine *engine);

// The same and, if the scene drives the air, the next frame forms both together.
void job_start_scene(Engine *engine);
