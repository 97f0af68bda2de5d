#include "scene/scene.h"

const SceneType *scene_type(const Settings *settings) {
#define POINT_AT_SCENE(KIND, name) &name##_scene,
    static const SceneType *const types[] = {EACH_SCENE(POINT_AT_SCENE)};
    return types[settings->scene];
}

ContentForm scene_need(const Settings *settings) {
    const SceneType *type = scene_type(settings);
    bool has_use = settings->emitter == EMITTER_SHAPE || settings->obstacle;
    return type->shows_by_emitter && !has_use ? FORM_NONE : type->shows;
}

const Flight *scene_flight(const Settings *settings) {
    static const Flight usual = {.period = 9,
                                 .stroke = 2.5,
                                 .state = POINTER_ATTRACT,
                                 .pushes = true,
                                 .turn = .012,
                                 .nod = .04};
    return scene_type(settings)->flight ? scene_type(settings)->flight : &usual;
}
