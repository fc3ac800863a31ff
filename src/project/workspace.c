#include "project/workspace.h"

#include "project/engine_folder.h"

void workspace_init(Workspace *workspace) {
    *workspace = (Workspace){0};
    chunk_store_init(&workspace->store);
}

void workspace_release(Workspace *workspace) {
    chunk_store_release(&workspace->store);
}

static const Engine *engine_at(Workspace *workspace, const char *root) {
    Arena *arena = &workspace->store.arena;
    uint64_t key = hash_string(root ? root : "");
    const Engine *engine = map_get(&workspace->engines, key);
    if (!engine) {
        engine = engine_open(&workspace->store, root, root ? engine_version_at(arena, root) : NULL);
        map_put(arena, &workspace->engines, key, engine);
    }
    return engine;
}

static const Project *project_at(Workspace *workspace, const char *asset_root) {
    const Project *project = map_get(&workspace->projects, hash_string(asset_root));
    if (!project) {
        project = project_open(&workspace->store, asset_root);
        map_put(&workspace->store.arena, &workspace->projects, hash_string(asset_root), project);
    }
    return project;
}

Surroundings workspace_surroundings(Workspace *workspace, const char *path, const char *engine_root) {
    Arena scratch = {0};
    const char *asset_root = project_asset_root(&scratch, path);
    const Project *project = asset_root ? project_at(workspace, asset_root) : NULL;
    arena_release(&scratch);
    Surroundings surroundings = {
        .project = project,
        .search = {.store = &workspace->store, .engine = engine_at(workspace, engine_root)}};
    if (project) {
        surroundings.search.asset_root = project->asset_root;
        surroundings.search.plugin_roots = project->plugin_roots;
        surroundings.search.deprecations = &project->deprecations;
    }
    return surroundings;
}
