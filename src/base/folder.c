#include "base/file_failure.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *folder_create(Arena *arena, const char *path) {
    if (folder_exists(path))
        return NULL;
    const char *parent = path_parent(arena, path);
    const char *error = strlen(parent) < strlen(path) ? folder_create(arena, parent) : NULL;
    if (error)
        return error;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && folder_exists(path))
               ? NULL
               : file_failure(arena, "create", path);
}

typedef struct {
    const char *name;
    unsigned char type;
} Entry;
typedef VEC(Entry) Entries;

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const Entry *)left)->name, ((const Entry *)right)->name);
}

static bool list_entries(Arena *arena, const char *path, Entries *entries) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            VEC_PUSH(arena, entries, (Entry){arena_strdup(arena, entry->d_name), entry->d_type});
    closedir(folder);
    if (entries->count)
        qsort(entries->items, entries->count, sizeof(Entry), compare_entries);
    return true;
}

Strings folder_names(Arena *arena, const char *path) {
    Entries entries = {0};
    Strings names = {0};
    list_entries(arena, path, &entries);
    VEC_EACH (Entry, entry, &entries)
        VEC_PUSH(arena, &names, entry->name);
    return names;
}

typedef struct {
    Arena *arena;
    WalkFilter filter;
    void *context;
    Strings *found;
    Strings links; // to folders that are still to be entered
    Map entered;
    const char *error;
} Walk;

// Returns false when the walk has already been there.
static bool enter(Walk *walk, const struct stat *folder) {
    return map_add(walk->arena, &walk->entered, hash_mix(hash_mix(0, folder->st_dev), folder->st_ino));
}

static bool is_link(const char *path, const Entry *entry) {
    struct stat status;
    return entry->type == DT_LNK ||
           (entry->type == DT_UNKNOWN && lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
}

static void walk_folder(Walk *walk, const char *folder) {
    struct stat status;
    Entries entries = {0};
    if (stat(folder, &status) == 0 && !enter(walk, &status))
        return;
    if (!list_entries(walk->arena, folder, &entries) && !walk->error)
        walk->error = file_failure(walk->arena, "read", folder);
    const char *prefix = text_equal(folder, ".") ? "" : folder;
    const char *separator = !*prefix || text_ends_with(prefix, "/") ? "" : "/";
    VEC_EACH (Entry, entry, &entries) {
        const char *path = arena_printf(walk->arena, "%s%s%s", prefix, separator, entry->name);
        bool is_folder = entry->type == DT_DIR || (entry->type != DT_REG && folder_exists(path));
        if (!walk->filter(path, is_folder, walk->context))
            continue;
        if (!is_folder)
            VEC_PUSH(walk->arena, walk->found, path);
        else if (is_link(path, entry))
            VEC_PUSH(walk->arena, &walk->links, path);
        else
            walk_folder(walk, path);
    }
}

// A link to a folder above the start is a cycle too, and would take in everything beside the start.
static void close_folders_above(Walk *walk, const char *folder) {
    char *real = realpath(folder, NULL);
    struct stat status;
    for (const char *above = real; above && *path_name(above);) {
        above = path_parent(walk->arena, above);
        if (stat(above, &status) == 0)
            enter(walk, &status);
    }
    free(real);
}

const char *folder_walk(Arena *arena, const char *folder, WalkFilter filter, void *context, Strings *found) {
    Walk walk = {.arena = arena, .filter = filter, .context = context, .found = found};
    walk_folder(&walk, folder);
    if (walk.links.count)
        close_folders_above(&walk, folder);
    for (size_t next = 0; next < walk.links.count; next++)
        walk_folder(&walk, walk.links.items[next]);
    return walk.error;
}
