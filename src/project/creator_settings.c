#include "project/creator_settings.h"

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "diagnostics/damage.h"

// Creator 3 keeps its version in package.json, and Creator 2 in project.json.
const char *creator_version(Arena *arena, const char *root) {
    json_t *package = json_read_file(path_join(arena, root, "package.json"));
    json_t *project = json_read_file(path_join(arena, root, "project.json"));
    const char *version = json_string_value(json_object_get(json_object_get(package, "creator"), "version"));
    version = arena_strdup(arena, version ? version : json_string_value(json_object_get(project, "version")));
    json_decref(package);
    json_decref(project);
    return version;
}

const char *creator_root(Arena *arena, const char *folder) {
    for (;; folder = path_parent(arena, folder)) {
        if (folder_exists(path_join(arena, folder, "assets")) && creator_version(arena, folder))
            return folder;
        if (!*path_name(folder))
            return NULL;
    }
}

const char *creator_settings_problem(Arena *arena, const char *folder) {
    for (; *path_name(folder); folder = path_parent(arena, folder)) {
        if (!folder_exists(path_join(arena, folder, "assets")))
            continue;
        const char *unreadable = NULL;
        const Source *package =
            source_read(arena, path_shown(arena, path_join(arena, folder, "package.json")), &unreadable);
        Damage damage = package ? find_json_damage(arena, package) : (Damage){0};
        if (damage.cause)
            return damage_message(arena, damage);
    }
    return NULL;
}

static TargetSet web_targets(Arena *arena, const char *root) {
    json_t *settings = json_read_file(path_join(arena, root, "settings/v2/packages/engine.json"));
    const json_t *modules = json_object_get(settings, "modules");
    const char *key = json_string_value(json_object_get(modules, "globalConfigKey"));
    const json_t *chosen = key ? json_object_get(json_object_get(modules, "configs"), key) : NULL;
    const json_t *included = json_object_get(chosen ? chosen : modules, "includeModules");
    TargetSet targets = 0;
    for (size_t i = 0; i < json_array_size(included); i++) {
        const char *module = json_string_value(json_array_get(included, i));
        if (module && text_equal(module, "gfx-webgl"))
            targets |= TARGET_BIT(TARGET_WEBGL1);
        if (module && text_equal(module, "gfx-webgl2"))
            targets |= TARGET_BIT(TARGET_WEBGL2);
    }
    json_decref(settings);
    return targets;
}

// Each native build task has a `renderBackEnd` of switches, at a depth that varies with the version.
static TargetSet back_ends_in(json_t *value) {
    TargetSet targets = 0;
    const json_t *switches = json_object_get(value, "renderBackEnd");
    for (Target target = 0; target < TARGET_COUNT; target++)
        if (json_is_true(json_object_get(switches, target_name(target))))
            targets |= TARGET_BIT(target);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member))
        targets |= back_ends_in(json_object_iter_value(member));
    return targets;
}

static TargetSet native_targets(Arena *arena, const char *root) {
    const char *folder = path_join(arena, root, "profiles/v2/packages");
    Strings names = folder_names(arena, folder);
    TargetSet targets = 0;
    VEC_EACH (const char *, name, &names) {
        json_t *profile = json_read_file(path_join(arena, folder, *name));
        targets |= back_ends_in(profile);
        json_decref(profile);
    }
    return targets;
}

TargetSet creator_targets(Arena *arena, const char *root) {
    TargetSet web = web_targets(arena, root);
    TargetSet native = native_targets(arena, root);
    if (!web)
        return TARGETS_WEBGL | (native ? native : TARGETS_GLES);
    // Profiles are seldom committed, but the `native` folder that a native build makes is.
    if (!native && folder_exists(path_join(arena, root, "native/engine")))
        native = TARGETS_GLES;
    return web | native;
}
