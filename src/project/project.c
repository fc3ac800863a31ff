#include "project/project.h"

#include "base/json.h"
#include "base/path.h"

const char *project_asset_root(Arena *arena, const char *path) {
    for (const char *folder = path_absolute(arena, path); *path_name(folder);
         folder = path_parent(arena, folder))
        if (text_equal(path_name(folder), "assets"))
            return folder;
    return NULL;
}

static bool has_extension(const char *path, bool is_folder, void *extensions) {
    return *path_name(path) != '.' && (is_folder || text_in_list(path_extension(path), extensions));
}

Strings project_files_under(Arena *arena, const char *folder, const char *extensions) {
    Strings files = {0};
    folder_walk(arena, folder, has_extension, (void *)extensions, &files);
    return files;
}

// Creator 3 keeps its version in package.json, and Creator 2 in project.json.
static const char *read_version(Arena *arena, const char *root) {
    json_t *package = json_read_file(path_join(arena, root, "package.json"));
    json_t *project = json_read_file(path_join(arena, root, "project.json"));
    const char *version = json_string_value(json_object_get(json_object_get(package, "creator"), "version"));
    version = arena_strdup(arena, version ? version : json_string_value(json_object_get(project, "version")));
    json_decref(package);
    json_decref(project);
    return version;
}

Project *project_open(ChunkStore *store, const char *asset_root) {
    Arena *arena = &store->arena;
    const char *root = path_parent(arena, asset_root);
    Project *project = ARENA_NEW(arena, Project);
    *project = (Project){.asset_root = arena_strdup(arena, asset_root), .version = read_version(arena, root)};
    Strings plugins = folder_names(arena, path_join(arena, root, "extensions"));
    VEC_EACH (const char *, plugin, &plugins) {
        const char *assets = arena_printf(arena, "%s/extensions/%s/assets", root, *plugin);
        if (folder_exists(assets))
            VEC_PUSH(arena, &project->plugin_roots, assets);
    }
    Strings files = project_files_under(arena, asset_root, ".effect .chunk .mtl");
    VEC_EACH (const char *, file, &files) {
        const char *extension = path_extension(*file);
        Strings *list = text_equal(extension, ".effect") ? &project->effects
                        : text_equal(extension, ".mtl")  ? &project->materials
                                                         : &project->chunks;
        VEC_PUSH(arena, list, *file);
        if (list == &project->chunks)
            engine_collect_deprecations(store, *file, false, &project->deprecations);
    }
    Strings effects = {0};
    VEC_EACH (const char *, effect, &project->effects)
        VEC_PUSH(arena, &effects, *effect);
    VEC_EACH (const char *, plugin, &project->plugin_roots) {
        Strings more = project_files_under(arena, *plugin, ".effect");
        VEC_EACH (const char *, effect, &more)
            VEC_PUSH(arena, &effects, *effect);
    }
    project->assets = assets_index(store, &effects, &project->materials);
    return project;
}
