// What the index has read so far. Private to this folder, but for its creation.
#pragma once

#include "project/index/index.h"
#include "project/index/scene_file.h"

struct ProjectIndex {
    Lock lock; // guards all the rest
    Arena arena;
    const ChunkStore *store;

    Table meta_paths; // from an asset's UUID
    size_t metas_searched;
    Table textures; // from a UUID to its TextureAsset
    Table metas;    // parsed, by path
    Table unreadable_metas;
    Table image_contents; // by path

    Table scenes_naming; // from a UUID or a script's class to the Strings of the scenes that name it
    bool has_searched_scenes;
    Table scenes; // from a path to its SceneFile

    ScriptSurvey survey;
    bool has_read_scripts;
    Table class_ids; // from a script's path

    Table vocabularies;
    Table material_files; // from a UUID
    bool has_listed_materials;
};

// index.c
ProjectIndex *project_index_new(ChunkStore *store);
void project_index_release(ProjectIndex *index);

// The caller of each of these holds the lock.

// A file's text; empty when it cannot be read.
Bytes index_read_text(const ProjectIndex *index, Arena *arena, const char *path);
// The `.meta` file of the asset that has this UUID or, with `@`, a part of that name. NULL when there is
// none.
const char *index_meta_path(const Project *project, const char *uuid);
Strings index_scenes_naming(const Project *project, const char *name);
SceneFile *index_scene(ProjectIndex *index, const char *path);

// renderers.c: adds the UUIDs of the materials of a component that draws. Returns whether it is one.
bool add_component_materials(SceneFile *scene, size_t id, Arena *arena, Strings *uuids);
