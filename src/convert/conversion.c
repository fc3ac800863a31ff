#include "convert/conversion.h"

#include "base/path.h"

void conversion_set_text(Conversion *work, Bytes text) {
    arena_release(&work->scratch);
    work->text = text;
    const Source *source = source_new(work->arena, work->path, text);
    if (is_chunk_path(work->path)) {
        work->rewrite = rewrite_of_code(&work->scratch, source);
        return;
    }
    // The faults of a text that is half converted interest nobody.
    Diagnostics faults = {.arena = &work->scratch};
    const Effect *effect = effect_load(&work->scratch, source, &work->surroundings.search, &faults);
    work->refusal = arena_strdup(work->arena, faults.refusal);
    work->rewrite = rewrite_of_effect(&work->scratch, effect);
}

Conversion *conversion_start(const Converter *converter, Arena *arena, const char *path, Bytes text) {
    Conversion *work = ARENA_NEW(arena, Conversion);
    *work = (Conversion){.converter = converter,
                         .arena = arena,
                         .path = path,
                         .surroundings = workspace_surroundings(&converter->session->workspace, path,
                                                                converter->settings.engine_root)};
    conversion_set_text(work, text);
    work->from = converter->from_is_given ? converter->from : conversion_date(work).era;
    return work;
}

void conversion_end(Conversion *work) {
    arena_release(&work->scratch);
    work->rewrite = NULL;
}

ChunkPlace conversion_place(const Conversion *work) {
    return (ChunkPlace){&work->surroundings.search,
                        path_parent(work->arena, path_absolute(work->arena, work->path))};
}

Dating conversion_date(const Conversion *work) {
    const Project *project = work->surroundings.project;
    return date_text(work->rewrite, conversion_place(work), project ? project->version : NULL);
}

void leave_task(Conversion *work, const char *anchor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(work->arena, format, arguments);
    va_end(arguments);
    if (map_add(work->arena, &work->task_messages, hash_string(message)))
        VEC_PUSH(work->arena, &work->tasks, (Task){arena_strdup(work->arena, anchor), message});
}
