#include "base/file_failure.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_failure(Arena *arena, const char *action, const char *path) {
    return arena_printf(arena, "cannot %s %s: %s", action, path, strerror(errno));
}

bool texts_equal(Bytes left, Bytes right) {
    return left.length == right.length && memcmp(left.data, right.data, left.length) == 0;
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool same_file(const char *left, const char *right) {
    struct stat first;
    struct stat second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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
            return file_failure(arena, "read", path);
        buffer.count += got > 0 ? (size_t)got : 0;
    }
    return arena_printf(arena, "%s is larger than the limit of %zu MiB", path, limit_mib);
}

const char *file_read(Arena *arena, const char *path, size_t limit_mib, Bytes *content) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe must not wait.
    if (descriptor < 0)
        return file_failure(arena, "read", path);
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
