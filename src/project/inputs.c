// Tells files apart by their names, and walks folders for those that can be checked.
#include "project/inputs.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "project/creator_settings.h"
#include "project/git.h"
#include "project/project.h"

InputKind input_kind(const char *path) {
    if (path_has_extension(path, ".effect"))
        return INPUT_EFFECT;
    if (path_has_extension(path, ".chunk"))
        return INPUT_CHUNK;
    if (path_has_extension(path, ".mtl"))
        return INPUT_MATERIAL;
    // A plain shader's partner is found by its exact name, so here the letter case matters.
    return text_in_list(path_extension(path), ".vert .frag .vsh .fsh") ? INPUT_PLAIN : INPUT_UNKNOWN;
}

ProjectInputKind project_input_kind(const char *path) {
    if (path_has_extension(path, ".scene .prefab"))
        return PROJECT_SCENE;
    if (path_has_extension(path, ".ts .js .mjs"))
        return text_ends_with(path, ".d.ts") ? PROJECT_NO_INPUT : PROJECT_SCRIPT;
    return is_model_meta(path) ? PROJECT_MODEL_META : PROJECT_NO_INPUT;
}

typedef struct {
    Arena *arena;
    Configs *configs;
    const char *top;  // the folder that is walked, as an absolute path
    Table ignored;    // by git
    Table in_project; // from a folder to 1 when it holds assets of a Creator 3 project, or else 0
    bool heeds_excludes;
} Selection;

static void note_ignored_under(Selection *selection, const char *folder) {
    Strings paths = git_ignored_under(selection->arena, folder);
    VEC_EACH (const char *, path, &paths)
        table_add(selection->arena, &selection->ignored, text_key(*path));
}

// Creator imports all that is under `assets`, so a `temp` or `library` there is the user's own.
bool is_generated_folder(Arena *arena, const char *folder) {
    if (!text_in_list(path_name(folder), "library temp build"))
        return text_equal(path_name(folder), "node_modules");
    return !project_asset_root(arena, folder) || folder_exists(path_join(arena, folder, "../assets"));
}

static bool is_project_input(Selection *selection, const char *path) {
    Arena *arena = selection->arena;
    if (project_input_kind(path) == PROJECT_NO_INPUT)
        return false;
    Key folder = bytes_key(path, (size_t)(path_name(path) - path));
    if (!table_get(&selection->in_project, folder)) {
        const char *assets = project_asset_root(arena, path);
        int release = assets ? creator_release(creator_version(arena, path_parent(arena, assets))) : 0;
        table_put_index(arena, &selection->in_project, folder, release >= 300);
    }
    return table_index(&selection->in_project, folder) == 1;
}

// A project may keep its own copy of the engine.
static bool is_engine_in_project(Arena *arena, const char *folder) {
    return folder_exists(path_join(arena, folder, CREATOR3_CHUNKS)) &&
           creator_root(arena, path_parent(arena, folder));
}

// What an extension neither mounts nor keeps in an `assets` folder is a template or a sample, often for
// Creator 2.
static bool is_extensions_sample(const Selection *selection, const char *file) {
    Arena *arena = selection->arena;
    if (!strstr(file, "/extensions/") || project_asset_root(arena, file))
        return false;
    const char *root = creator_root(arena, file);
    const char *extensions = root ? path_join(arena, root, "extensions") : NULL;
    return root && path_is_within(file, extensions) && !path_is_within(selection->top, extensions);
}

static bool is_worth_visiting(const char *path, bool is_folder, void *context) {
    Selection *selection = context;
    Arena *arena = selection->arena;
    if (*path_name(path) == '.' ||
        (!is_folder && input_kind(path) == INPUT_UNKNOWN && !is_project_input(selection, path)))
        return false;
    path = path_absolute(arena, path);
    if (table_get(&selection->ignored, text_key(path)) || (is_folder && is_generated_folder(arena, path)) ||
        (selection->heeds_excludes && configs_exclude(selection->configs, path)))
        return false;
    if (is_folder ? is_engine_in_project(arena, path) : is_extensions_sample(selection, path))
        return false;
    if (is_folder && git_is_work_tree_root(arena, path))
        note_ignored_under(selection, path);
    return true;
}

static const char *walk(Arena *arena, Configs *configs, const char *folder, Strings *files) {
    const char *top = path_absolute(arena, folder);
    const Config *config = configs_for_folder(configs, top);
    Selection selection = {
        .arena = arena, .configs = configs, .top = top, .heeds_excludes = !config_excludes(config, folder)};
    note_ignored_under(&selection, folder);
    return folder_walk(arena, folder, is_worth_visiting, &selection, files);
}

FoundInputs find_inputs(Arena *arena, Configs *configs, const Strings *paths) {
    FoundInputs inputs = {0};
    Table seen = {0};
    VEC_EACH (const char *const, path, paths) {
        Strings files = {0};
        bool is_folder = folder_exists(*path);
        const char *error = is_folder ? walk(arena, configs, *path, &files) : NULL;
        if (error)
            VEC_PUSH(arena, &inputs, (FoundInput){.path = *path, .error = error});
        if (!is_folder)
            VEC_PUSH(arena, &files, *path);
        VEC_EACH (const char *, file, &files)
            if (table_add(arena, &seen, text_key(path_absolute(arena, *file))))
                VEC_PUSH(arena, &inputs, (FoundInput){.path = *file, .was_named = !is_folder});
    }
    return inputs;
}
