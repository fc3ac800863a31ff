#include "project/inputs.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

InputKind input_kind(const char *path) {
    const char *extension = path_extension(path);
    if (text_equal(extension, ".effect"))
        return INPUT_EFFECT;
    if (text_equal(extension, ".chunk"))
        return INPUT_CHUNK;
    if (text_equal(extension, ".mtl"))
        return INPUT_MATERIAL;
    return text_in_list(extension, ".vert .frag .vsh .fsh") ? INPUT_PLAIN : INPUT_UNKNOWN;
}

static bool is_worth_visiting(const char *path, bool is_folder, void *context) {
    (void)context;
    const char *name = path_name(path);
    return *name != '.' &&
           (is_folder ? !text_equal(name, "node_modules") : input_kind(path) != INPUT_UNKNOWN);
}

FoundInputs find_inputs(Arena *arena, const Strings *paths) {
    FoundInputs inputs = {0};
    Map seen = {0};
    VEC_EACH (const char *const, path, paths) {
        Strings files = {0};
        bool is_folder = folder_exists(*path);
        const char *error = is_folder ? folder_walk(arena, *path, is_worth_visiting, NULL, &files) : NULL;
        if (error)
            VEC_PUSH(arena, &inputs, (FoundInput){.path = *path, .error = error});
        if (!is_folder)
            VEC_PUSH(arena, &files, *path);
        VEC_EACH (const char *, file, &files)
            if (map_add(arena, &seen, hash_string(path_absolute(arena, *file))))
                VEC_PUSH(arena, &inputs, (FoundInput){.path = *file, .was_named = !is_folder});
    }
    return inputs;
}
