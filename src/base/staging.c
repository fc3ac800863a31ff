#include "base/staging.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define SCRATCH_PREFIX ".partial-"
enum { OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

// Links are removed, never followed.
static void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *staging_begin(Arena *arena, const char *parent, Staging *staging) {
    const char *error = folder_create(arena, parent);
    if (error)
        return error;
    char *scratch = path_join(arena, parent, SCRATCH_PREFIX "XXXXXX");
    *staging = (Staging){scratch, open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (staging->lock >= 0 && flock(staging->lock, LOCK_EX) == 0) {
        Strings names = folder_names(arena, parent);
        VEC_EACH (const char *, name, &names)
            if (text_starts_with(*name, SCRATCH_PREFIX))
                remove_tree(path_join(arena, parent, *name));
        if (mkdtemp(scratch))
            return NULL;
    }
    error = arena_printf(arena, "cannot write in %s: %s", parent, strerror(errno));
    if (staging->lock >= 0)
        close(staging->lock);
    return error;
}

const char *staging_publish(Arena *arena, const char *draft, const char *destination) {
    return rename(draft, destination) == 0
               ? NULL
               : arena_printf(arena, "cannot create %s: %s", destination, strerror(errno));
}

void staging_end(Staging *staging) {
    remove_tree(staging->scratch);
    close(staging->lock);
}
