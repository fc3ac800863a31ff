#include "cli/fixing.h"

#include "cli/output.h"
#include "diagnostics/diff.h"

bool write_fixes(Arena *arena, const FixResult *result) {
    bool all_written = true;
    VEC_EACH (const FixedFile, file, &result->files) {
        const char *error = file_write(arena, file->path, file->after, &file->before);
        if (error)
            complain("%s", error);
        all_written &= !error;
    }
    if (all_written && result->files.count)
        remark("Fixed %zu finding%s in %zu file%s.", result->fixes, text_plural(result->fixes),
               result->files.count, text_plural(result->files.count));
    return all_written;
}

ExitStatus print_fixes(Arena *arena, const FixResult *result) {
    Buffer diff = {.arena = arena};
    VEC_EACH (const FixedFile, file, &result->files)
        write_diff(&diff, file->path, file->path, file->before, file->after);
    emit(arena, NULL, (Bytes){buffer_text(&diff), diff.count});
    remark("Would fix %zu finding%s in %zu file%s.", result->fixes, text_plural(result->fixes),
           result->files.count, text_plural(result->files.count));
    return result->files.count ? EXIT_FINDINGS : EXIT_CLEAN;
}
