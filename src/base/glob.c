#include "base/glob.h"

#include "base/text.h"

#include <fnmatch.h>

static bool name_matches(const char *part, const char *name) {
    return text_in_list(name, ". ..") ? text_equal(part, name) : fnmatch(part, name, 0) == 0;
}

bool glob_covers(const char *pattern, const char *path) {
    Arena scratch = {0};
    Strings parts = text_split(&scratch, pattern, '/');
    Strings names = text_split(&scratch, path, '/');
    // ends_at[n]: the parts so far can match exactly the first n names.
    bool *ends_at = ARENA_ARRAY(&scratch, bool, names.count + 1);
    bool floats = parts.count == 1 && *pattern != '/';
    for (size_t n = 0; n <= names.count; n++)
        ends_at[n] = parts.count && (floats || n == 0);
    VEC_EACH (const char *, part, &parts) {
        if (text_equal(*part, "**")) {
            for (size_t n = 1; n <= names.count; n++)
                ends_at[n] |= ends_at[n - 1];
        } else if (!text_equal(*part, ".")) {
            for (size_t n = names.count; n > 0; n--)
                ends_at[n] = ends_at[n - 1] && name_matches(*part, names.items[n - 1]);
            ends_at[0] = false;
        }
    }
    bool covers = false;
    for (size_t n = 0; n <= names.count; n++)
        covers |= ends_at[n];
    arena_release(&scratch);
    return covers;
}
