// The scenes that one task needs: one for each target, or for each time and macro value of a contact sheet.
#include "render/task/shots.h"

#include "base/limits.h"
#include "check/inputs/open_effect.h"
#include "image/sheet.h"
#include "variants/space.h"

static bool add_shot(Session *session, Task *task, Effect *effect, Target target, const SceneRequest *request,
                     const char *label) {
    Shot shot = {.label = label};
    const SceneRequest *kept = arena_copy(&task->arena, request, sizeof *request);
    if (!scene_prepare(session, effect, target, kept, &shot.scene, &task->findings))
        return false;
    VEC_PUSH(&task->arena, &task->shots, shot);
    return true;
}

// A blur that fails only on the default target still has a kernel worth seeing, beside that error.
static bool prepare_probe(Session *session, Task *task, Effect *effect) {
    if (add_shot(session, task, effect, targets_first(task->check.targets), &task->request.scene, ""))
        return true;
    if (task->findings.refusal || task->request.targets || effect->is_creator2)
        return false;
    Diagnostics errors = task->findings;
    task->findings = (Diagnostics){.arena = &task->arena};
    bool is_ready = add_shot(session, task, effect, TARGET_WEBGL1, &task->request.scene, "");
    for (size_t i = 0; is_ready && i < task->findings.count; i++)
        diagnostics_add_copy(&errors, task->findings.items[i]);
    task->findings = errors;
    return is_ready;
}

static bool prepare_targets(Session *session, Task *task, Effect *effect) {
    bool is_ready = true;
    for (Target target = 0; target < TARGET_COUNT && !task->findings.refusal; target++)
        if (task->check.targets & TARGET_BIT(target))
            is_ready &= add_shot(session, task, effect, target, &task->request.scene, "");
    return is_ready;
}

// The values of `MACRO`, from the effect, or those of `MACRO=A,B`. Empty with a refusal.
static MacroSettings macro_values(Task *task, const Effect *effect, const char *text) {
    Arena *arena = &task->arena;
    size_t length = strcspn(text, "=");
    Atom name = atom_intern(text, length);
    Strings listed = text_split(arena, text[length] ? text + length + 1 : "", ',');
    MacroSettings values = {0};
    Strings known = {0};
    VEC_EACH (Program *const, program, &effect->programs) {
        Space space = space_of_program(arena, *program, &(MacroSettings){0}, SPACE_ALL);
        VEC_EACH (const Axis, axis, &space.axes) {
            VEC_PUSH(arena, &known, atom_text(axis->name));
            if (axis->name != name)
                continue;
            for (size_t i = 0; i < (listed.count ? listed.count : axis->values.count); i++)
                VEC_PUSH(
                    arena, &values,
                    (MacroSetting){name, listed.count ? atom_of(listed.items[i]) : axis->values.items[i]});
            return values;
        }
    }
    const char *nearest = text_nearest(atom_text(name), &known);
    refuse(task, arena_printf(arena, "%s: --each names `%s`, which is not one of its macros%s",
                              effect->source->path, atom_text(name),
                              nearest ? arena_printf(arena, "; did you mean `%s`?", nearest) : ""));
    return values;
}

// `macro` may be NULL.
static bool add_sheet_shot(Session *session, Task *task, Effect *effect, const MacroSetting *macro,
                           double time) {
    Arena *arena = &task->arena;
    SceneRequest request = task->request.scene;
    Strings label = {0};
    request.time = time;
    request.pins = (MacroSettings){0};
    VEC_EACH (const MacroSetting, pin, &task->check.pins)
        VEC_PUSH(arena, &request.pins, *pin);
    if (macro) {
        VEC_PUSH(arena, &request.pins, *macro);
        VEC_PUSH(arena, &label,
                 arena_printf(arena, "%s=%s", atom_text(macro->name), atom_text(macro->value)));
    }
    if (task->request.times.count > 1)
        VEC_PUSH(arena, &label, arena_printf(arena, "%.4g s", time));
    if (!add_shot(session, task, effect, targets_first(task->check.targets), &request,
                  text_join(arena, &label, ", ")))
        return false;
    const Scene *scene = &VEC_LAST(&task->shots).scene;
    return sheet_fits(scene->width, scene->height, task->shots.count, task->columns) ||
           scene_refuse(scene, &task->findings,
                        "the contact sheet would pass the limit of %d pixels a side; try a smaller --size",
                        LIMIT_IMAGE_SIDE);
}

static bool prepare_sheet(Session *session, Task *task, Effect *effect) {
    const char *each = task->settings->each;
    MacroSettings values = each ? macro_values(task, effect, each) : (MacroSettings){0};
    size_t rows = each ? values.count : 1;
    size_t times = task->request.times.count;
    if (rows * times > LIMIT_SHEET_PICTURES)
        return refuse(task, arena_printf(&task->arena,
                                         "%s: a contact sheet of %zu pictures is past the limit of %d",
                                         effect->source->path, rows * times, LIMIT_SHEET_PICTURES));
    task->columns = each && times > 1 ? times : sheet_columns(rows * times);
    for (size_t i = 0; i < rows * times; i++)
        if (!add_sheet_shot(session, task, effect, each ? &values.items[i / times] : NULL,
                            task->request.times.items[i % times]))
            return false;
    return rows > 0;
}

static bool is_sheet(const Task *task) {
    return task->kind == TASK_PICTURES && settings_want_sheet(task->settings);
}

static bool read_request(Task *task) {
    OptionReader reader = {.arena = &task->arena};
    DrawRequest *request = &task->request;
    if (!request_read(&reader, task->settings, task->kind == TASK_KERNEL, request))
        return refuse(task, reader.error);
    request->scene.pins = task->check.pins;
    request->scene.time = request->times.items[0];
    // A page is played by a browser, so Mesa's limits do not apply.
    if (task->kind == TASK_SCENE)
        request->scene.rasteriser = RASTERISER_BROWSER;
    bool is_creator2 = task->surroundings.search.engine->is_creator2;
    TargetSet targets =
        request->targets ? request->targets : TARGET_BIT(is_creator2 ? TARGET_WEBGL1 : TARGET_WEBGL2);
    targets &= is_creator2 ? TARGETS_ES2 : TARGETS_ALL;
    task->check.targets = targets;
    if (!targets)
        return refuse(task,
                      arena_printf(&task->arena, "%s: Creator 2 runs only on webgl1 and gles2", task->path));
    if (targets == TARGET_BIT(targets_first(targets)) || (task->kind == TASK_PICTURES && !is_sheet(task)))
        return true;
    return refuse(task, task->kind == TASK_KERNEL ? "`ccfx blur` measures one target at a time"
                                                  : "a page or a contact sheet shows one target at a time");
}

static void remark_on_unused_settings(Task *task) {
    const Scene *scene = &task->shots.items->scene;
    VEC_EACH (const GivenTexture, texture, &scene->request->textures)
        if (!texture->name && !scene->request->is_probe && !scene_reads_sprite(scene))
            VEC_PUSH(&task->arena, &task->remarks,
                     arena_printf(&task->arena,
                                  "On %s the effect does not read the sprite's texture; --texture NAME=PNG "
                                  "sets another sampler.",
                                  target_name(scene->target)));
    if (scene->request->viewpoint && !scene->mesh)
        VEC_PUSH(&task->arena, &task->remarks,
                 "The effect is drawn on a sprite, so --camera and --light change nothing; add --mesh.");
}

bool prepare_shots(Session *session, Task *task) {
    if (!read_request(task))
        return false;
    Effect *effect =
        open_effect(task->effect_path, &task->surroundings, &task->check, &task->import_findings);
    if (!effect)
        return refuse(task, task->import_findings.refusal);
    OptionReader reader = {.arena = &task->arena};
    if (!request_choose_technique(&reader, task->settings->technique, effect, &task->request.scene))
        return refuse(task, reader.error);
    bool (*prepare)(Session *, Task *, Effect *) = is_sheet(task) ? prepare_sheet : prepare_targets;
    if (!(task->kind == TASK_KERNEL ? prepare_probe : prepare)(session, task, effect))
        return false;
    remark_on_unused_settings(task);
    return true;
}
