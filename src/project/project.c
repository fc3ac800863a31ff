#include "project/project.h"

#include "base/path.h"
#include "project/creator_settings.h"
#include "project/inputs.h"

const char *project_asset_root(Arena *arena, const char *path) {
    for (const char *folder = path_absolute(arena, path); *path_name(folder);
         folder = path_parent(arena, folder))
        if (text_equal(path_name(folder), "assets"))
            return folder;
    return NULL;
}

static bool has_extension(const char *path, bool is_folder, void *extensions) {
    return *path_name(path) != '.' && (is_folder || path_has_extension(path, extensions));
}

Strings project_files_under(Arena *arena, const char *folder, const char *extensions) {
    Strings files = {0};
    folder_walk(arena, folder, has_extension, (void *)extensions, &files);
    return files;
}

static void find_plugins(Arena *arena, Project *project, const char *root) {
    Strings plugins = folder_names(arena, path_join(arena, root, "extensions"));
    VEC_EACH (const char *, plugin, &plugins) {
        const char *assets = arena_printf(arena, "%s/extensions/%s/assets", root, *plugin);
        if (folder_exists(assets))
            VEC_PUSH(arena, &project->plugin_roots, assets);
    }
}

Project *project_open(ChunkStore *store, const char *asset_root) {
    Arena *arena = &store->arena;
    const char *root = path_parent(arena, asset_root);
    Project *project = ARENA_NEW(arena, Project);
    *project =
        (Project){.asset_root = arena_strdup(arena, asset_root), .version = creator_version(arena, root)};
    find_plugins(arena, project, root);
    Strings *lists[] = {[INPUT_EFFECT] = &project->effects,
                        [INPUT_CHUNK] = &project->chunks,
                        [INPUT_MATERIAL] = &project->materials};
    Strings files = project_files_under(arena, asset_root, ".effect .chunk .mtl");
    VEC_EACH (const char *, file, &files)
        VEC_PUSH(arena, lists[input_kind(*file)], *file);
    VEC_EACH (const char *, chunk, &project->chunks)
        engine_collect_deprecations(store, *chunk, false, &project->deprecations);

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
