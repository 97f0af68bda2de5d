// The scenes, in the order of the panel. Each line names a `const SceneType NAME_scene`.
#pragma once

#define EACH_SCENE(SCENE)                                                                          \
    SCENE(FLOW, flow)                                                                              \
    SCENE(SWARM, swarm)                                                                            \
    SCENE(SHAPES, shapes)                                                                          \
    SCENE(FLUID, fluid)

#define SCENE_KIND(KIND, name) SCENE_##KIND,
typedef enum { EACH_SCENE(SCENE_KIND) SCENE_COUNT } SceneKind;

// "flow|swarm|..."
#define SCENE_WORD(KIND, name) "|" #name
#define SCENE_WORDS &EACH_SCENE(SCENE_WORD)[1]

// Flags of a setting: the scenes in which it matters.
#define SCENE_FLAG(KIND, name) IN_##KIND = 1 << SCENE_##KIND,
enum { EACH_SCENE(SCENE_FLAG) IN_ALL = (1 << SCENE_COUNT) - 1, IN_3D = IN_ALL & ~IN_FLUID };
