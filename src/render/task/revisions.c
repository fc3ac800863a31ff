// Each side of a conversion has a session of its own, in which its texts stand in for the files. Both are
// drawn at the original's place, where the project and its textures are.
#include "render/task/revisions.h"

#include "image/compare.h"
#include "image/sheet.h"

// The two engines order their arithmetic differently, which can move an edge by a pixel here and there.
enum { PIXELS_FOR_EACH_STRAY = 1000, REVISIONS_AT_ONCE = 16 };

typedef struct {
    const RevisionRun *run;
    TaskRunner runner;
    Session old_session, new_session;
    DrawSettings old_settings, new_settings;
    const char *creator2_root;
} Comparer;

// The colour and the background are not opaque white and black, so that a change of blending shows.
static DrawSettings settings_for(Arena *arena, const RevisionRun *run, const char *targets) {
    return (DrawSettings){.targets = text_split(arena, targets, ' '),
                          .size = "128x128",
                          .time = "0.7",
                          .background = "#204060ff",
                          .node_colour = "#fff0e0d8",
                          .rasteriser = run->rasteriser};
}

// The file's own engine, unless that is of the other generation.
static const char *old_engine(const Comparer *work, const Revision *revision) {
    CheckSettings own = {0};
    resolve_file(work->run->resolver, revision->old_path, &own);
    if (engine_root_is_creator2(own.engine_root) == revision->was_creator2)
        return own.engine_root;
    return revision->was_creator2 ? work->creator2_root : work->run->engine_root;
}

static const char *first_problem(const Task *task) {
    const Diagnostics *lists[] = {&task->import_findings, &task->findings};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (Diagnostic *const, finding, lists[i])
            if ((*finding)->severity == SEVERITY_ERROR)
                return (*finding)->message;
    return task->findings.refusal ? task->findings.refusal : "it has no picture";
}

static RevisionResult judge_pictures(Task *before, Task *after) {
    Arena *arena = &after->arena;
    const Image *expected = &before->shots.items->picture;
    size_t pixels = expected->width * expected->height;
    RevisionResult result = {.verdict = PICTURE_KEPT};
    Strings changes = {0};
    VEC_EACH (const Shot, shot, &after->shots) {
        Difference difference =
            image_difference(arena, &shot->picture, expected, (unsigned)after->request.tolerance);
        size_t count = difference.beyond_tolerance.count;
        if (count <= pixels / PIXELS_FOR_EACH_STRAY)
            continue;
        VEC_PUSH(arena, &changes,
                 arena_printf(arena, "on %s, %.1f%% of the pixels differ, by up to %u of 255",
                              target_name(shot->scene.target), 100 * (double)count / (double)pixels,
                              difference.largest));
        SheetCell cells[] = {
            {"before", *expected}, {"after", shot->picture}, {"difference", difference.picture}};
        contact_sheet(arena, cells, COUNT_OF(cells), COUNT_OF(cells), &result.sheet);
        result.verdict = PICTURE_CHANGED;
    }
    result.reason = text_join(arena, &changes, "; ");
    return result;
}

static RevisionResult judge(Task *before, Task *after) {
    if (before->is_done && after->is_done)
        return judge_pictures(before, after);
    // With a refusal it is ccfx that cannot draw the result; with an error the engine cannot either.
    bool is_broken = before->is_done && !after->findings.refusal;
    return (RevisionResult){.verdict = is_broken ? PICTURE_CHANGED : PICTURE_UNKNOWN,
                            .reason = arena_printf(&after->arena, "the %s cannot be drawn: %s",
                                                   before->is_done ? "result" : "original",
                                                   first_problem(before->is_done ? after : before))};
}

static const char *compare_batch(Comparer *work, const Revision *const *revisions, size_t count) {
    Arena scratch = {0};
    Task *before = ARENA_ARRAY(&scratch, Task, count);
    Task *after = ARENA_ARRAY(&scratch, Task, count);
    const char **engines = ARENA_ARRAY(&scratch, const char *, count);
    for (size_t i = 0; i < count; i++) {
        engines[i] = old_engine(work, revisions[i]);
        before[i] = (Task){
            .path = revisions[i]->old_path, .settings = &work->old_settings, .engine_root = &engines[i]};
        after[i] = (Task){.path = revisions[i]->new_path,
                          .settings = &work->new_settings,
                          .engine_root = &work->run->engine_root};
    }
    work->runner.session = &work->old_session;
    tasks_run(&work->runner, before, count);
    work->runner.session = &work->new_session;
    tasks_run(&work->runner, after, count);
    const char *problem = NULL;
    for (size_t i = 0; i < count; i++) {
        const PlayerJob *job = before[i].job.is_unavailable ? &before[i].job : &after[i].job;
        if (job->is_unavailable && !problem)
            problem = arena_strdup(work->run->resolver->arena, job->problem);
        RevisionResult result = judge(&before[i], &after[i]);
        result.revision = revisions[i];
        if (!problem)
            work->run->use(work->run->context, &result);
        task_release(&before[i]);
        task_release(&after[i]);
    }
    arena_release(&scratch);
    return problem;
}

const char *compare_revisions(const RevisionRun *run, const Revisions *revisions) {
    Arena arena = {0};
    KnownEngines engines = engines_find(&arena);
    const KnownEngine *creator2 = engines_nearest(&engines, "2.4");
    // Creator 2 has only WebGL1, and some effects of an early Creator 3 build only there.
    Comparer work = {.run = run,
                     .runner.resolver = run->resolver,
                     .old_settings = settings_for(&arena, run, "webgl1"),
                     .new_settings = settings_for(&arena, run, "webgl1 webgl2"),
                     .creator2_root = creator2 ? creator2->root : CREATOR2_STAND_INS};
    session_init(&work.old_session);
    session_init(&work.new_session);
    VEC(const Revision *) drawn = {0};
    VEC_EACH (const Revision, revision, revisions) {
        chunk_store_override(&work.old_session.workspace.store, revision->old_path, revision->before);
        chunk_store_override(&work.new_session.workspace.store, revision->new_path, revision->after);
        if (revision->is_drawn)
            VEC_PUSH(&arena, &drawn, revision);
    }
    const char *problem = NULL;
    for (size_t first = 0; first < drawn.count && !problem; first += REVISIONS_AT_ONCE) {
        size_t left = drawn.count - first;
        problem =
            compare_batch(&work, drawn.items + first, left < REVISIONS_AT_ONCE ? left : REVISIONS_AT_ONCE);
    }
    task_runner_release(&work.runner);
    session_release(&work.old_session);
    session_release(&work.new_session);
    arena_release(&arena);
    return problem;
}
