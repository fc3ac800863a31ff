// Finds the components that have a material, and reads the settings that decide how they draw with it.
#include "project/index/prefabs.h"

#include "base/limits.h"

#include <stdlib.h>

enum { SPRITE_TILED = 2, PARTICLE_TRAIL_SLOT = 1 };

typedef struct {
    const char *classes; // with the names of older releases
    const char *name;
    RendererKind kind;
} RendererClass;

static const RendererClass classes[] = {
    {"cc.MeshRenderer cc.ModelComponent", "MeshRenderer", RENDERER_MESH},
    {"cc.SkinnedMeshRenderer cc.SkinningModelComponent", "SkinnedMeshRenderer", RENDERER_MESH},
    {"cc.Sprite cc.SpriteComponent", "Sprite", RENDERER_SPRITE},
    {"cc.Label cc.LabelComponent", "Label", RENDERER_LABEL},
    {"sp.Skeleton", "Spine skeleton", RENDERER_SPINE},
    {"cc.ParticleSystem2D", "ParticleSystem2D", RENDERER_PARTICLES_2D},
    {"dragonBones.ArmatureDisplay", "DragonBones armature", RENDERER_OTHER_2D},
    {"cc.TiledLayer", "TiledLayer", RENDERER_OTHER_2D},
    {"cc.MotionStreak", "MotionStreak", RENDERER_OTHER_2D},
    {"cc.Graphics cc.GraphicsComponent", "Graphics", RENDERER_GRAPHICS},
    {"cc.SpriteRenderer", "SpriteRenderer", RENDERER_SPRITE_3D},
    {"cc.ParticleSystem cc.ParticleSystemComponent", "ParticleSystem", RENDERER_CPU_PARTICLES},
    {"cc.BlitScreen", "BlitScreen", RENDERER_POST_PROCESS},
};

static const RendererClass *class_of(const YamlNode *component) {
    const YamlNode *type = yaml_get(component, "__type__");
    for (size_t i = 0; type && i < COUNT_OF(classes); i++)
        if (text_in_list(type->text, classes[i].classes))
            return &classes[i];
    return NULL;
}

typedef struct {
    const Project *project;
    const char *path;
    SceneFile *scene;
    const char *material;
    Arena *arena;
    Renderers found;
} Search;

static bool is_off(const YamlNode *flag) {
    return flag && !yaml_truthy(flag);
}

static double number_in(const YamlNode *node) {
    return node ? node->number : 0;
}

static void read_nodes(SceneFile *scene, const YamlNode *node, Renderer *renderer) {
    renderer->node = scene_node_path(scene, node);
    for (size_t depth = 0; node && depth < LIMIT_NESTING; depth++) {
        renderer->is_active &= !is_off(yaml_get(node, "_active"));
        YAML_EACH (axis, yaml_get(node, "_lpos"), YAML_MAP)
            renderer->is_moved |= axis->value->number != 0;
        YAML_EACH (axis, yaml_get(node, "_lscale"), YAML_MAP)
            renderer->is_mirrored |= axis->value->number < 0;
        const YamlNode *parent = yaml_get(node, "_parent");
        node = scene_object_is(scene, scene_id(parent), "cc.Scene") ? NULL : scene_follow(scene, parent);
    }
}

static LabelCache read_label_cache(const ComponentView *view) {
    const YamlNode *font = yaml_get(component_property(view, "_font"), "__expectedType__");
    if (font && text_in_list(font->text, "cc.BitmapFont cc.LabelAtlas"))
        return LABEL_BITMAP_FONT;
    double mode = number_in(component_property(view, "_cacheMode"));
    return mode == LABEL_BITMAP ? LABEL_BITMAP : mode == LABEL_CHAR ? LABEL_CHAR : LABEL_UNCACHED;
}

static void read_settings(const ComponentView *view, size_t slot, Renderer *renderer) {
    switch (renderer->kind) {
    case RENDERER_SPRITE:
        renderer->is_tiled = number_in(component_property(view, "_type")) == SPRITE_TILED;
        break;
    case RENDERER_LABEL: renderer->label_cache = read_label_cache(view); break;
    case RENDERER_SPINE:
        renderer->has_local_vertices = !yaml_truthy(component_property(view, "_enableBatch"));
        renderer->is_two_coloured = yaml_truthy(component_property(view, "_useTint"));
        break;
    case RENDERER_PARTICLES_2D:
        renderer->has_local_vertices = yaml_truthy(component_property(view, "_positionType"));
        break;
    case RENDERER_CPU_PARTICLES:
        if (slot == PARTICLE_TRAIL_SLOT) {
            const YamlNode *trail = scene_follow(view->scene, yaml_get(view->object, "_trailModule"));
            renderer->kind = RENDERER_TRAIL;
            renderer->is_active &= yaml_truthy(yaml_get(trail, "_enable"));
        } else if (yaml_truthy(
                       yaml_get(scene_follow(view->scene, yaml_get(view->object, "renderer")), "_useGPU"))) {
            renderer->kind = RENDERER_GPU_PARTICLES;
        }
        break;
    default: break;
    }
}

static void add_if_wanted(Search *search, const ComponentView *view, const RendererClass *class, size_t slot,
                          const YamlNode *reference) {
    const char *uuid = referenced_uuid(reference);
    if (!class || !uuid || !text_equal(uuid, search->material))
        return;
    Renderer renderer = {.kind = class->kind,
                         .type = class->name,
                         .scene = search->path,
                         .origin = yaml_get(reference, "__uuid__")->origin,
                         .material = uuid,
                         .frame = referenced_uuid(component_property(view, "_spriteFrame")),
                         .mesh = referenced_uuid(component_property(view, "_mesh")),
                         .node = "",
                         .is_active = !is_off(component_property(view, "_enabled"))};
    if (renderer.frame)
        renderer.frame_origin = yaml_get(component_property(view, "_spriteFrame"), "__uuid__")->origin;
    if (view->object)
        read_nodes(view->scene, scene_follow(view->scene, yaml_get(view->object, "node")), &renderer);
    read_settings(view, slot, &renderer);
    VEC_PUSH(search->arena, &search->found, renderer);
}

// A BlitScreen's list holds each material with a switch, in an object of its own.
static const YamlNode *slot_material(SceneFile *scene, const YamlNode *slot) {
    const YamlNode *holder = scene_follow(scene, slot);
    const YamlNode *material = yaml_get(holder, "_material");
    return !material ? slot : is_off(yaml_get(holder, "enable")) ? NULL : material;
}

// Calls for each slot of a component in turn. Returns false past the last.
static bool material_in_slot(SceneFile *scene, const YamlNode *component, size_t slot,
                             const YamlNode **reference) {
    const YamlNode *list = yaml_get(component, "_materials");
    if (!yaml_at(list, 0))
        list = yaml_get(component, "_activeMaterials");
    *reference = yaml_get(component, "_customMaterial");
    // A particle system keeps a second reference, which it goes back to when its renderer is switched.
    const YamlNode *particles =
        yaml_at(list, 0) ? NULL : scene_follow(scene, yaml_get(component, "renderer"));
    if (particles && !*reference)
        *reference = yaml_get(particles,
                              yaml_truthy(yaml_get(particles, "_useGPU")) ? "_gpuMaterial" : "_cpuMaterial");
    if (*reference)
        return slot == 0;
    *reference = slot_material(scene, yaml_at(list, slot));
    return yaml_at(list, slot) != NULL;
}

static void search_component(Search *search, const YamlNode *component) {
    ComponentView view = {.scene = search->scene, .object = component};
    const YamlNode *reference = NULL;
    for (size_t slot = 0; material_in_slot(search->scene, component, slot, &reference); slot++)
        add_if_wanted(search, &view, class_of(component), slot, reference);
}

static void search_override(Search *search, size_t id) {
    const YamlNode *override = scene_object(search->scene, id);
    const YamlNode *path = yaml_get(override, "propertyPath");
    const YamlNode *value = yaml_get(override, "value");
    if (!yaml_at(path, 0) || !text_in_list(yaml_at(path, 0)->text, "_customMaterial _materials"))
        return;
    ComponentView view = overridden_component(search->project, search->scene, id);
    // A model's prefab is made by the importer, and holds nothing but meshes.
    bool is_in_model = view.instance && !view.scene && text_equal(yaml_at(path, 0)->text, "_materials");
    const RendererClass *class = is_in_model ? &classes[0] : class_of(view.object);
    add_if_wanted(search, &view, class, yaml_at(path, 1) ? strtoul(yaml_at(path, 1)->text, NULL, 10) : 0,
                  value);
    for (size_t slot = 0; yaml_at(value, slot); slot++)
        add_if_wanted(search, &view, class, slot, yaml_at(value, slot));
}

static void search_scene(Search *search) {
    SceneFile *scene = search->scene;
    const ObjectIds *referrers = table_get(&scene->referrers, text_key(search->material));
    size_t searched = SIZE_MAX;
    for (size_t i = 0; referrers && i < referrers->count; i++) {
        size_t id = referrers->items[i];
        while (id && scene_object_is(scene, id, "cc.BlitScreenMaterial cc.CompPrefabInfo"))
            id--;
        if (scene_object_is(scene, id, "cc.ParticleSystemRenderer"))
            id = owner_of(scene, id, "cc.ParticleSystem", "renderer");
        if (scene_object_is(scene, id, "CCPropertyOverrideInfo"))
            search_override(search, id);
        else if (id != searched)
            search_component(search, scene_object(scene, id));
        searched = id;
    }
}

Renderers project_renderers_of(const Project *project, Arena *arena, const char *material) {
    Search search = {.project = project, .material = material, .arena = arena};
    lock_acquire(&project->index->lock);
    Strings scenes = index_scenes_naming(project, material);
    VEC_EACH (const char *, path, &scenes) {
        search.path = *path;
        search.scene = index_scene(project->index, *path);
        search_scene(&search);
    }
    lock_release(&project->index->lock);
    return search.found;
}

Renderers project_renderers_in(const Project *project, Arena *arena, const char *scene) {
    Search search = {.project = project, .path = scene, .arena = arena};
    lock_acquire(&project->index->lock);
    search.scene = index_scene(project->index, scene);
    VEC_EACH (const char *, uuid, &search.scene->assets) {
        search.material = *uuid;
        search_scene(&search);
    }
    lock_release(&project->index->lock);
    return search.found;
}

bool add_component_materials(SceneFile *scene, size_t id, Arena *arena, Strings *uuids) {
    const YamlNode *component = scene_object(scene, id);
    if (!class_of(component))
        return false;
    const YamlNode *reference = NULL;
    for (size_t slot = 0; material_in_slot(scene, component, slot, &reference); slot++)
        if (referenced_uuid(reference))
            VEC_PUSH(arena, uuids, referenced_uuid(reference));
    return true;
}
