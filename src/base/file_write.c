// A file is written as a hidden draft beside it, which then takes its name in one step.
#include "base/file_failure.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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
        return file_failure(arena, "write", path);
    const char *error = write_all(descriptor, content) ? NULL : file_failure(arena, "write", path);
    close(descriptor);
    return error;
}

// Where `path` leads after following links, whether or not that exists.
static const char *link_target(Arena *arena, const char *path) {
    char target[PATH_MAX];
    for (int hops = 0; hops < LIMIT_NESTING; hops++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        int folder_length = *target == '/' ? 0 : (int)(path_name(path) - path);
        path = arena_printf(arena, "%.*s%.*s", folder_length, path, (int)length, target);
    }
    return path;
}

static bool holds(const char *path, Bytes content) {
    Arena scratch = {0};
    Bytes now = {"", 0};
    bool is_equal =
        !file_read(&scratch, path, content.length / MEBIBYTES(1) + 1, &now) && texts_equal(now, content);
    arena_release(&scratch);
    return is_equal;
}

// Not mkstemp, whose files ignore the umask. A name may be taken by another process, or by one that was
// killed.
static int open_draft(Arena *arena, const char *target, const char **draft) {
    for (unsigned attempt = 0;; attempt++) {
        *draft = arena_printf(arena, "%.*s.ccfx-%ld-%u.tmp", (int)(path_name(target) - target), target,
                              (long)getpid(), attempt);
        int descriptor = open(*draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

// Some file systems, such as a Windows drive's, have one mode for all files and refuse even to set that one.
static bool copy_permissions(int descriptor, const struct stat *old) {
    // Only root may give a file away; anyone else becomes its owner, as with any editor, and keeps its group.
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return false;
    struct stat draft;
    return fstat(descriptor, &draft) == 0 &&
           (draft.st_mode == old->st_mode || fchmod(descriptor, old->st_mode & ALLPERMS) == 0);
}

// `old` is NULL for a new file.
static const char *replace(Arena *arena, const char *path, const struct stat *old, Bytes content,
                           const Bytes *expected) {
    const char *target = link_target(arena, path);
    const char *draft = NULL;
    int descriptor = open_draft(arena, target, &draft);
    if (descriptor < 0)
        return file_failure(arena, "write", path);
    bool is_written = (!old || copy_permissions(descriptor, old)) && write_all(descriptor, content) &&
                      fsync(descriptor) == 0;
    const char *error = is_written ? NULL : file_failure(arena, "write", path);
    if (close(descriptor) != 0 && !error)
        error = file_failure(arena, "write", path);
    // A file that was reached by two names may hold the new content already.
    if (!error && expected && !holds(path, *expected) && !holds(path, content))
        error = arena_printf(arena, "%s changed while ccfx was working, so it was left alone", path);
    if (!error && rename(draft, target) != 0)
        error = file_failure(arena, "write", path);
    if (error)
        unlink(draft);
    return error;
}

const char *file_write(Arena *arena, const char *path, Bytes content, const Bytes *expected) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_stream(arena, path, content);
    if (exists ? access(path, W_OK) != 0 : errno == ELOOP)
        return file_failure(arena, "write", path);
    const char *error = folder_create(arena, path_parent(arena, path));
    if (error)
        return error;

    // Ctrl-C and the like wait until the draft is gone.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    error = replace(arena, path, exists ? &old : NULL, content, expected);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}
