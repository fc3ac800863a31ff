#include "check/program_check.h"

#include "check/plan.h"
#include "rules/causes.h"
#include "rules/lint.h"
#include "variants/reduce.h"

static void set_condition(Diagnostic *finding, const Space *space, Reduction reduction) {
    VEC_EACH (const uint32_t, index, &reduction.axes) {
        const Axis *axis = &space->axes.items[*index];
        VEC_PUSH(finding->arena, &finding->condition,
                 (MacroSetting){axis->name, axis->values.items[reduction.witness->variant[*index]]});
    }
}

static void report_fault(const ProgramCheck *check, Subject *subject, const Trial *first, uint64_t fault,
                         Stage stage, bool is_link) {
    const Program *program = check->pass->program;
    const Trial *importers = subject_try(subject, importers_variant(subject->arena, subject->space));
    Reduction reduction = reduce_fault(subject, first, fault);
    const Diagnostic *seen = trial_finding(reduction.witness, fault);
    // Only the first use of a name is reported, and the one that blocks matters most.
    const Diagnostic *blocking = trial_finding(importers, fault);
    if (!seen)
        return; // The job was refused meanwhile.
    Diagnostic *finding = diagnostics_add_copy(check->job->diagnostics,
                                               blocking && blocking->phase != PHASE_LINT ? blocking : seen);
    set_condition(finding, subject->space, reduction);
    explain_cause(finding, program, program->stages[stage]);
    if (finding->phase == PHASE_LINT)
        return;
    finding->severity = blocking ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (check->kind == SPACE_IMPORTER) {
        finding->phase = PHASE_IMPORT;
        finding->efx =
            is_link || text_in_list(finding->rule->name, "link-error resource-limit") ? "EFX2407" : "EFX2406";
    }
}

static void report_faults(const ProgramCheck *check, Subject *subject, Stage stage, bool is_link) {
    Map reported = {0};
    // Reducing a fault makes more trials, and they may show more faults.
    for (size_t i = 0; i < subject->trials.count; i++) {
        const Trial *trial = subject->trials.items[i];
        VEC_EACH (const uint64_t, fault, &trial->faults) {
            bool is_wanted = check->with_lints || trial_finding(trial, *fault)->phase != PHASE_LINT;
            if (is_wanted && map_add(subject->arena, &reported, *fault))
                report_fault(check, subject, trial, *fault, stage, is_link);
        }
    }
}

static MacroSettings fixed_macros(Arena *arena, const ProgramCheck *check, const Backend *backend) {
    MacroSettings fixed = backend_driver_macros(arena, backend);
    if (check->kind == SPACE_IMPORTER)
        return fixed;
    MacroSettings constants = backend_engine_constants(arena, backend, check->pass->program, &check->pins);
    VEC_EACH (const MacroSetting, constant, &constants)
        VEC_PUSH(arena, &fixed, *constant);
    return fixed;
}

static bool check_on_backend(const ProgramCheck *check, const Space *space, const Backend *backend,
                             Samples *samples, LintContext *lints) {
    Arena arena = {0};
    Program *program = check->pass->program;
    Runner runner = {.job = check->job,
                     .arena = &arena,
                     .space = space,
                     .backend = *backend,
                     .fixed = fixed_macros(&arena, check, backend),
                     .visit = check->with_lints ? lint_stage : NULL,
                     .visit_context = lints};
    runner_start(&runner);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (program->stages[stage])
            runner_add_stage(&runner, stage, program_text(check->effect, program, stage, backend->dialect),
                             program->stages[stage]->program_origin);
    bool exhaustive = run_plan(&runner, samples);
    report_faults(check, &runner.link, STAGE_FRAGMENT, true);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        report_faults(check, &runner.stages[stage].subject, stage, false);
    arena_release(&arena);
    return exhaustive;
}

Coverage check_program(const ProgramCheck *check) {
    Program *program = check->pass->program;
    Space space = space_of_program(check->job->arena, program, &check->pins, check->kind);
    Backends backends = backends_for_program(check->effect, program, check->targets);
    Samples samples = {0};
    bool exhaustive = true;
    VEC_EACH (const Backend, backend, &backends) {
        LintContext lints = {.backend = backend,
                             .effect = check->effect,
                             .program = program,
                             .texture_read_budget = check->job->settings->texture_read_budget};
        exhaustive &= check_on_backend(check, &space, backend, &samples, &lints);
    }
    double all = backends.count ? space_material_variants(&space) : 0;
    double sampled = (double)samples.variants[0].count;
    return (Coverage){sampled > 0 && sampled < all ? sampled : all, exhaustive};
}
