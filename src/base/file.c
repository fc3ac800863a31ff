#include "base/file.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *failure(Arena *arena, const char *action, const char *path) {
    return arena_printf(arena, "cannot %s %s: %s", action, path, strerror(errno));
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *read_all(Arena *arena, int descriptor, const char *path, size_t expected_size,
                            size_t limit_mib, Bytes *content) {
    Buffer buffer = {.arena = arena};
    while (expected_size <= MEBIBYTES(limit_mib) && buffer.count <= MEBIBYTES(limit_mib)) {
        VEC_RESERVE(arena, &buffer, buffer.count ? 1 : expected_size + 1);
        ssize_t got = read(descriptor, buffer.items + buffer.count, buffer.capacity - buffer.count);
        if (got == 0) {
            *content = (Bytes){buffer_text(&buffer), buffer.count};
            return NULL;
        }
        if (got < 0 && errno != EINTR)
            return failure(arena, "read", path);
        buffer.count += got > 0 ? (size_t)got : 0;
    }
    return arena_printf(arena, "%s is larger than the limit of %zu MiB", path, limit_mib);
}

const char *file_read(Arena *arena, const char *path, size_t limit_mib, Bytes *content) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe must not wait.
    if (descriptor < 0)
        return failure(arena, "read", path);
    struct stat status;
    const char *error = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)
                            ? read_all(arena, descriptor, path, (size_t)status.st_size, limit_mib, content)
                            : arena_printf(arena, "cannot read %s: it is not a regular file", path);
    close(descriptor);
    return error;
}

const char *file_read_standard_input(Arena *arena, const char *name, size_t limit_mib, Bytes *content) {
    return read_all(arena, STDIN_FILENO, name, BUFSIZ, limit_mib, content);
}

const char *folder_create(Arena *arena, const char *path) {
    if (folder_exists(path))
        return NULL;
    const char *parent = path_parent(arena, path);
    const char *error = strlen(parent) < strlen(path) ? folder_create(arena, parent) : NULL;
    if (error)
        return error;
    return mkdir(path, 0777) == 0 || (errno == EEXIST && folder_exists(path))
               ? NULL
               : failure(arena, "create", path);
}

static bool write_all(int descriptor, Bytes content) {
    for (size_t done = 0; done < content.length;) {
        ssize_t written = write(descriptor, content.data + done, content.length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static const char *write_stream(Arena *arena, const char *path, Bytes content) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return failure(arena, "write", path);
    const char *error = write_all(descriptor, content) ? NULL : failure(arena, "write", path);
    close(descriptor);
    return error;
}

// Where `path` leads after following links, whether or not that exists.
static const char *link_target(Arena *arena, const char *path) {
    char target[4096];
    for (int hops = 0; hops < LIMIT_NESTING; hops++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        int folder_length = *target == '/' ? 0 : (int)(path_name(path) - path);
        path = arena_printf(arena, "%.*s%.*s", folder_length, path, (int)length, target);
    }
    return path;
}

static bool still_holds(Arena *arena, const char *path, Bytes expected) {
    Bytes now = {"", 0};
    return !file_read(arena, path, (expected.length >> 20) + 1, &now) && now.length == expected.length &&
           memcmp(now.data, expected.data, now.length) == 0;
}

const char *file_write(Arena *arena, const char *path, Bytes content, const Bytes *expected) {
    static atomic_uint serial;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_stream(arena, path, content);
    if (exists && access(path, W_OK) != 0)
        return failure(arena, "write", path);
    const char *error = folder_create(arena, path_parent(arena, path));
    if (error)
        return error;

    const char *target = link_target(arena, path);
    const char *draft = arena_printf(arena, "%.*s.ccfx-%ld-%u.tmp", (int)(path_name(target) - target), target,
                                     (long)getpid(), serial++);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return failure(arena, "write", path);
    // Only root may give a file away; anyone else becomes its owner, as with any editor.
    bool written = (!exists || fchown(descriptor, old.st_uid, old.st_gid) == 0 || errno == EPERM) &&
                   (!exists || fchmod(descriptor, old.st_mode & 07777) == 0) &&
                   write_all(descriptor, content) && fsync(descriptor) == 0;
    if (!written)
        error = failure(arena, "write", path);
    if (close(descriptor) != 0 && !error)
        error = failure(arena, "write", path);
    if (!error && expected && !still_holds(arena, path, *expected))
        error = arena_printf(arena, "%s changed while ccfx was working, so it was left alone", path);
    if (!error && rename(draft, target) != 0)
        error = failure(arena, "write", path);
    if (error)
        unlink(draft);
    return error;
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
    Map entered;
    const char *error;
} Walk;

static void walk_folder(Walk *walk, const char *folder) {
    struct stat status;
    Entries entries = {0};
    if (stat(folder, &status) == 0 &&
        !map_add(walk->arena, &walk->entered, hash_mix(hash_mix(0, status.st_dev), status.st_ino)))
        return;
    if (!list_entries(walk->arena, folder, &entries) && !walk->error)
        walk->error = failure(walk->arena, "read", folder);
    const char *prefix = text_equal(folder, ".") ? "" : folder;
    const char *separator = !*prefix || text_ends_with(prefix, "/") ? "" : "/";
    VEC_EACH (Entry, entry, &entries) {
        const char *path = arena_printf(walk->arena, "%s%s%s", prefix, separator, entry->name);
        bool is_folder = entry->type == DT_DIR || (entry->type != DT_REG && folder_exists(path));
        if (!walk->filter(path, is_folder, walk->context))
            continue;
        if (is_folder)
            walk_folder(walk, path);
        else
            VEC_PUSH(walk->arena, walk->found, path);
    }
}

const char *folder_walk(Arena *arena, const char *folder, WalkFilter filter, void *context, Strings *found) {
    Walk walk = {.arena = arena, .filter = filter, .context = context, .found = found};
    walk_folder(&walk, folder);
    return walk.error;
}
