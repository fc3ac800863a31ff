#include "cli/scene_output.h"

#include "base/path.h"
#include "check/merge.h"
#include "cli/output.h"

bool output_is_safe(Arena *arena, const char *output, const char *effect, const char *other) {
    const char *inputs[] = {effect, scene_options.material, other};
    for (size_t i = 0; output && i < COUNT_OF(inputs); i++) {
        if (!inputs[i] || text_equal(output, "-") ||
            !text_equal(path_absolute(arena, output), path_absolute(arena, inputs[i])))
            continue;
        complain("%s is an input, so ccfx will not write a picture over it", output);
        return false;
    }
    return true;
}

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
