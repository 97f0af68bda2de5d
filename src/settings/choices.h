// The values of CHOICE settings, in the order of their words in the table.
#pragma once

typedef enum { SCENE_FLOW, SCENE_SWARM, SCENE_SHAPES, SCENE_FLUID } SceneKind;
typedef enum { RENDERER_AUTO, RENDERER_SPRITES, RENDERER_SPLAT } RendererKind;
