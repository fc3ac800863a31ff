#include "cli/scene_output.h"

#include "check/merge.h"
#include "cli/output.h"

bool write_png(Arena *arena, const char *path, const Image *image) {
    Bytes png = {0};
    const char *error = image_encode(arena, path, image, &png);
    if (error)
        complain("%s", error);
    return !error && emit(arena, path, png);
}

Diagnostics merged_findings(const Diagnostics *found, TargetSet targets) {
    Diagnostics merged = {.arena = found->arena, .refusal = found->refusal};
    merge_findings(found, targets, &merged);
    return merged;
}

ExitStatus findings_status(const Diagnostics *findings) {
    if (findings->refusal)
        return EXIT_NOT_DONE;
    size_t faults =
        scene_options.deny_warnings ? findings->count : diagnostics_count(findings, SEVERITY_ERROR);
    return faults ? EXIT_FINDINGS : EXIT_CLEAN;
}
