#include "shapes/model_files.h"

GltfDraft gltf_draft(void) {
    return (GltfDraft){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), 0, 0};
}

int gltf_add_view(GltfDraft *draft, const void *data, size_t size, const char *rest) {
    g_string_append_printf(draft->views, "%s{%s'buffer':0,'byteOffset':%d,'byteLength':%d}",
                           draft->view_count ? "," : "", rest, (int)draft->data->len, (int)size);
    g_string_append_len(draft->data, data, (gssize)size);
    while (draft->data->len % 4 != 0) g_string_append_c(draft->data, 0);
    return draft->view_count++;
}

int gltf_add_accessor(GltfDraft *draft, const char *json) {
    g_string_append_printf(draft->accessors, "%s%s", draft->accessor_count ? "," : "", json);
    return draft->accessor_count++;
}

int gltf_add_floats(GltfDraft *draft, const char *type, int count, const float *values) {
    int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    g_autofree char *json = g_strdup_printf(
        "{'bufferView':%d,'componentType':5126,'count':%d,'type':'%s'}",
        gltf_add_view(draft, values, sizeof(float) * (size_t)(count * width), ""), count, type);
    return gltf_add_accessor(draft, json);
}

GltfDraft gltf_square(void) {
    GltfDraft draft = gltf_draft();
    gltf_add_floats(&draft, "VEC3", 6,
                    (float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0});
    gltf_add_floats(&draft, "VEC2", 6, (float[]){0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0});
    return draft;
}

GString *gltf_finish(GltfDraft *draft, const char *format, ...) {
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(
        json,
        "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%d}],'bufferViews':[%s],'accessors':[%s],",
        (int)draft->data->len, draft->views->str, draft->accessors->str);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(json, format, arguments);
    va_end(arguments);
    g_strdelimit(g_string_append(json, "}")->str, "'", '"');
    while (json->len % 4 != 0) g_string_append_c(json, ' ');

    GString *glb = g_string_new("glTF");
    APPEND(glb, uint32_t, 2, (uint32_t)(28 + json->len + draft->data->len), (uint32_t)json->len);
    g_string_append(g_string_append(glb, "JSON"), json->str);
    APPEND(glb, uint32_t, (uint32_t)draft->data->len, 0x4e4942);
    g_string_append_len(glb, draft->data->str, (gssize)draft->data->len);
    g_string_free(draft->data, true);
    g_string_free(draft->views, true);
    g_string_free(draft->accessors, true);
    return glb;
}

GString *gltf_figure(void) {
    const float half = (float)(G_SQRT2 / 2);
    GltfDraft draft = gltf_square();
    gltf_add_view(&draft, (uint8_t[24]){[8] = 1, [16] = 1, [20] = 1}, 24, "");
    gltf_add_accessor(&draft, "{'bufferView':2,'componentType':5121,'count':6,'type':'VEC4'}");
    gltf_add_floats(&draft, "VEC4", 6,
                    (float[24]){[0] = 1, [4] = 1, [8] = 1, [12] = 1, [16] = 1, [20] = 1});
    gltf_add_floats(&draft, "SCALAR", 2, (float[]){0, 1});
    gltf_add_floats(&draft, "VEC4", 2, (float[]){0, 0, 0, 1, 0, 0, half, half});
    gltf_add_floats(&draft, "VEC3", 2, (float[]){0, 0, 0, 2, 0, 0});
    return gltf_finish(
        &draft,
        "'nodes':[{'mesh':0,'skin':0,'scale':[9,1,1]},{'children':[2]},{}],'skins':[{'joints':[1,2]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3}}]}],"
        "'animations':[{'name':'wave','samplers':[{'input':4,'output':5}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]},"
        "{'name':'Rig|slide','samplers':[{'input':4,'output':6}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
}

char *scratch_string(const char *name, GString *file) {
    char *path = scratch_file(name, file->str, (gssize)file->len);
    g_string_free(file, true);
    return path;
}

Loaded load_string(const char *name, GString *file) {
    g_autofree char *path = scratch_string(name, file);
    return loaded_from(load_file(path, MODEL_SITES));
}

Region region_of(const Shape *shape, Rgba colour) {
    Region region = {0};
    double count = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        Rgba own = shape->colours[i];
        if (abs(own.red - colour.red) + abs(own.green - colour.green) +
                abs(own.blue - colour.blue) >
            9)
            continue;
        count++;
        for (int axis = 0; axis < 3; axis++) {
            Place place = shape->places[i];
            double coordinate = coordinate_of((uint16_t[]){place.x, place.y, place.z}[axis]);
            region.centre[axis] += coordinate;
            region.spread[axis] += coordinate * coordinate;
        }
    }
    region.share = count / shape->count;
    for (int axis = 0; axis < 3 && count > 0; axis++) {
        region.centre[axis] /= count;
        region.spread[axis] =
            sqrt(fmax(region.spread[axis] / count - pow(region.centre[axis], 2), 0));
    }
    return region;
}
