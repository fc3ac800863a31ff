#include "base/path.h"

#include "base/text.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

char *path_join(Arena *arena, const char *folder, const char *path) {
    const char *whole = *path == '/' || !*folder ? path : arena_printf(arena, "%s/%s", folder, path);
    bool absolute = *whole == '/';
    Strings parts = text_split(arena, whole, '/');
    size_t kept = 0;
    VEC_EACH (const char *, part, &parts) {
        bool up = text_equal(*part, "..");
        if (up && kept && !text_equal(parts.items[kept - 1], ".."))
            kept--;
        else if (!text_equal(*part, ".") && !(up && absolute))
            parts.items[kept++] = *part;
    }
    parts.count = kept;
    if (!kept && !absolute)
        return arena_strdup(arena, ".");
    return arena_printf(arena, "%s%s", absolute ? "/" : "", text_join(arena, &parts, "/"));
}

char *path_absolute(Arena *arena, const char *path) {
    char *current = *path == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = path_join(arena, current ? current : "", path);
    free(current);
    return absolute;
}

char *path_parent(Arena *arena, const char *path) {
    return path_join(arena, path, "..");
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_extension(const char *path, const char *extensions) {
    const char *own = path_extension(path);
    size_t length = strlen(own);
    for (const char *next = strchr(extensions, '.'); next; next = strchr(next + 1, '.'))
        if (strcspn(next, " ") == length && strncasecmp(next, own, length) == 0)
            return true;
    return false;
}

char *path_without_extension(Arena *arena, const char *path) {
    return arena_strndup(arena, path, (size_t)(path_extension(path) - path));
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    Strings from = text_split(arena, path_absolute(arena, folder), '/');
    Strings to = text_split(arena, path_absolute(arena, path), '/');
    size_t shared = 0;
    while (shared < from.count && shared < to.count && text_equal(from.items[shared], to.items[shared]))
        shared++;
    Strings way = {0};
    for (size_t i = shared; i < from.count; i++)
        VEC_PUSH(arena, &way, "..");
    for (size_t i = shared; i < to.count; i++)
        VEC_PUSH(arena, &way, to.items[i]);
    return way.count ? text_join(arena, &way, "/") : arena_strdup(arena, ".");
}

char *path_shown(Arena *arena, const char *path) {
    char *relative = path_relative(arena, ".", path);
    return text_starts_with(relative, "../") || text_equal(relative, "..") ? path_absolute(arena, path)
                                                                           : relative;
}
