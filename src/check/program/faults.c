// Decides where each fault is shown, under which condition, and how severe it is.
//
// A fault about a name shows at the name's first use, so its place can differ between variants. One place is
// chosen first. The condition is then found for the fault at that place, and the finding is copied from the
// variant that the condition describes. So the line, the message and the condition belong together.
#include "check/program/faults.h"

#include "base/path.h"
#include "check/program/plan.h"
#include "variants/engine_macros.h"
#include "variants/reduce.h"

// With `a_position` and `a_texCoord`, these are 14 attributes and those in `more`.
#define ON_A_CROWDED_MODEL(more)                                                                             \
    .vert = "#if CC_USE_SKINNING && CC_USE_MORPH && CC_USE_LIGHTMAP\n"                                       \
            "in mat4 a_first;\nin mat4 a_second;\nin mat4 a_third;\n" more "#endif"

const Rule rule_model_attribute_limit = {
    .name = "model-attribute-limit",
    .phase = PHASE_COMPILE,
    .off_by_default = true,
    .summary = "A model that has many features at once needs more than 16 attributes",
    .why = "Instancing, skinning, morphs, light maps and probes each add attributes. With enough of them, "
           "nearly every 3D effect passes the limit, the engine's `builtin-standard` too. Few models have "
           "them all, so this is off by default. An excess is a `resource-limit` when a material selects it, "
           "or when you declare attributes too and it needs at most two such features.",
    .bad = {ON_A_CROWDED_MODEL("in vec4 a_red;\nin vec4 a_green;\nin vec4 a_blue;\n")},
    .good = {ON_A_CROWDED_MODEL("in vec4 a_colour;\n")},
};

// A stage or the link, on one back end.
typedef struct {
    Subject *subject;
    const Runner *runner;
    Stage stage; // whose text explains its faults
    bool is_link;
} Step;

// A fault at one place, or at any place when `place` is NULL.
typedef struct {
    uint64_t fault;
    const Origin *place;
} Sought;

static bool shows(const Trial *trial, const void *context) {
    const Sought *sought = context;
    const Diagnostic *seen = trial_finding(trial, sought->fault);
    return seen && (!sought->place || (seen->origin.source == sought->place->source &&
                                       seen->origin.offset == sought->place->offset));
}

FaultReporter fault_reporter_new(const ProgramCheck *check, Space *space) {
    Arena *arena = check->job->arena;
    FaultReporter reporter = {.check = check, .space = space};
    VEC_EACH (const Selection, selection, &check->selections)
        VEC_PUSH(arena, &reporter.selected, space_admit(arena, space, &selection->macros, &check->pins));
    reporter.importers = importers_variant(arena, space);
    return reporter;
}

// Creator 2's importer compiles nothing. There, a fault counts as the importer's only if no material can
// avoid it, judging by the variants with no macro set and with every macro set. The same goes when
// ccfx.yaml rules out the importer's variant.
static bool stops_every_material(const FaultReporter *reporter, Subject *subject, uint64_t fault) {
    if (reporter->space->lacks_importers_variant)
        return trial_has_fault(subject_try(subject, space_first_variant(subject->arena, reporter->space)),
                               fault);
    if (!reporter->check->program->is_creator2)
        return true;
    Choice *variant = space_plain_variant(subject->arena, reporter->space);
    for (size_t i = 0; i < reporter->space->axes.count; i++)
        if (!reporter->space->axes.items[i].is_engine)
            variant[i] = (Choice)(reporter->space->axes.items[i].values.count - 1);
    return trial_has_fault(subject_try(subject, variant), fault);
}

// The trial of a variant that makes the fault an error; NULL if there is none.
static const Trial *blocking_trial(const FaultReporter *reporter, Subject *subject, uint64_t fault,
                                   const Selection **selection) {
    if (!reporter->check->only_selections &&
        trial_has_fault(subject_try(subject, reporter->importers), fault) &&
        stops_every_material(reporter, subject, fault))
        return subject_try(subject, reporter->importers);
    for (size_t i = 0; i < reporter->selected.count; i++) {
        const Trial *trial = subject_try(subject, reporter->selected.items[i]);
        if (trial_has_fault(trial, fault)) {
            *selection = &reporter->check->selections.items[i];
            return trial;
        }
    }
    return NULL;
}

// The fault as some trial shows it at another place; NULL if none does.
static const Diagnostic *seen_elsewhere(const Subject *subject, const Sought *sought) {
    VEC_EACH (const Trial *const, trial, &subject->trials)
        if (trial_has_fault(*trial, sought->fault) && !shows(*trial, sought))
            return trial_finding(*trial, sought->fault);
    return NULL;
}

// The condition that a related check found, in this check's space. Returns false if it has no meaning here.
static bool translate_related(const FaultReporter *reporter, uint64_t fault, Reduction *translated) {
    const Reduction *theirs = reporter->related ? map_get(&reporter->related->reductions, fault) : NULL;
    if (!theirs)
        return false;
    Arena *arena = reporter->check->job->arena;
    Choice *witness = space_plain_variant(arena, reporter->space);
    VEC_EACH (const uint32_t, index, &theirs->axes) {
        const Axis *other = &reporter->related->space->axes.items[*index];
        const Axis *own = space_axis_named(reporter->space, other->name);
        Choice choice = theirs->witness[*index];
        if (!own || own->values.count != other->values.count ||
            own->values.items[choice] != other->values.items[choice])
            return false;
        uint32_t axis = (uint32_t)(own - reporter->space->axes.items);
        witness[axis] = choice;
        VEC_PUSH(arena, &translated->axes, axis);
    }
    translated->witness = witness;
    translated->witness = reduction_variant(arena, reporter->space, translated);
    return space_allows(reporter->space, translated->witness);
}

// The trial whose place is shown for a fault that blocks nothing: one that needs the fewest macros.
static const Trial *simplest_trial(const FaultReporter *reporter, Step step, const Trial *first,
                                   uint64_t fault) {
    const Reduction *known = map_get(&reporter->reductions, fault);
    if (known && trial_has_fault(subject_try(step.subject, known->witness), fault))
        return subject_try(step.subject, known->witness);
    Reduction related = {0};
    if (!known && translate_related(reporter, fault, &related) &&
        trial_has_fault(subject_try(step.subject, related.witness), fault))
        return subject_try(step.subject, related.witness);
    if (!seen_elsewhere(step.subject, &(Sought){fault, &trial_finding(first, fault)->origin}))
        return first;
    Reduction anywhere = reduce_fault(step.subject->arena, step.subject, step.runner->hazards, first,
                                      (FaultTest){shows, &(Sought){fault, NULL}});
    return subject_try(step.subject, anywhere.witness);
}

static const Trial *trial_of_condition(Subject *subject, const Reduction *reduction) {
    return subject_try(subject, reduction_variant(subject->arena, subject->space, reduction));
}

// Probing is slow, so another back end's condition is kept if this one's trials agree with it.
static bool fits_trials(const Reduction *reduction, Subject *subject, const Sought *sought) {
    if (subject->partition.count || !shows(trial_of_condition(subject, reduction), sought))
        return false;
    const Trial *plain = subject_try(subject, space_first_variant(subject->arena, subject->space));
    return plain == trial_of_condition(subject, reduction) || !shows(plain, sought);
}

// Whether the fault goes when any one macro of the condition changes.
static bool needs_every_macro(const Reduction *reduction, Subject *subject, const Sought *sought) {
    VEC_EACH (const uint32_t, axis, &reduction->axes) {
        Choice *other = space_copy_variant(subject->arena, subject->space, reduction->witness);
        other[*axis] = other[*axis] == PLAIN_CHOICE ? 1 : PLAIN_CHOICE;
        if (other[*axis] >= subject->space->axes.items[*axis].values.count ||
            (space_allows(subject->space, other) && shows(subject_try(subject, other), sought)))
            return false;
    }
    return true;
}

static Reduction smallest_condition(FaultReporter *reporter, Step step, const Trial *first,
                                    const Sought *sought) {
    const Reduction *known = map_get(&reporter->reductions, sought->fault);
    if (known && fits_trials(known, step.subject, sought))
        return *known;
    Arena *arena = reporter->check->job->arena;
    Reduction reduction = {0};
    if (!translate_related(reporter, sought->fault, &reduction) ||
        !fits_trials(&reduction, step.subject, sought) ||
        !needs_every_macro(&reduction, step.subject, sought))
        reduction =
            reduce_fault(arena, step.subject, step.runner->hazards, first, (FaultTest){shows, sought});
    map_put(arena, &reporter->reductions, sought->fault, arena_copy(arena, &reduction, sizeof reduction));
    return reduction;
}

static void set_condition(Diagnostic *finding, const Space *space, const Reduction *reduction) {
    VEC_EACH (const uint32_t, index, &reduction->axes) {
        const Axis *axis = &space->axes.items[*index];
        VEC_PUSH(finding->arena, &finding->condition,
                 (MacroSetting){axis->name, axis->values.items[reduction->witness[*index]]});
    }
}

// Returns NULL when the job was refused meanwhile, or when no target can meet the condition.
static Diagnostic *add_finding(FaultReporter *reporter, Step step, const Trial *chosen, uint64_t fault) {
    const ProgramCheck *check = reporter->check;
    if (!trial_has_fault(chosen, fault))
        return NULL;
    Sought sought = {fault, &trial_finding(chosen, fault)->origin};
    Reduction reduction = smallest_condition(reporter, step, chosen, &sought);
    const Trial *described = trial_of_condition(step.subject, &reduction);
    Diagnostic *finding = diagnostics_add_copy(
        check->job->diagnostics, trial_finding(shows(described, &sought) ? described : chosen, fault));
    set_condition(finding, reporter->space, &reduction);
    finding->targets &= engine_targets_with(check->program, &finding->condition);
    const Backend *backend = &step.runner->backend;
    if (backend->is_on_some_devices)
        VEC_PUSH(
            finding->arena, &finding->condition,
            (MacroSetting){A_VERSION_MACRO, atom_of(arena_printf(finding->arena, "%d", backend->version))});
    if (!finding->targets) {
        check->job->diagnostics->count--;
        return NULL;
    }
    if (finding->phase == PHASE_LINT)
        return finding;
    const Diagnostic *other = seen_elsewhere(step.subject, &sought);
    if (other && !other->origin.source->is_engine)
        diagnostic_note(finding, other->origin, "another variant fails here for the same reason");
    return finding;
}

static bool is_attribute_excess(const Diagnostic *finding) {
    return finding->rule == &rule_resource_limit && finding->subject == atom_of(use_name(USE_ATTRIBUTES));
}

// The engine's own attributes pass the limit when most features of a model are on at once. That is so in
// nearly every 3D effect, and its author can do nothing about it.
static bool is_engines_own_excess(const Subject *subject, uint64_t fault) {
    VEC_EACH (const Trial *const, trial, &subject->trials) {
        const Diagnostic *seen = trial_finding(*trial, fault);
        if (seen && (!is_attribute_excess(seen) || !seen->origin.source->is_engine))
            return false;
    }
    return true;
}

// The same holds when the author's attributes pass the limit only in a model with several rare features at
// once.
static bool needs_crowded_model(const Space *space, const Diagnostic *finding) {
    enum { MOST_USUAL_FEATURES = 2 }; // such as skinning with baked animation
    size_t features = 0;
    VEC_EACH (const MacroSetting, setting, &finding->condition) {
        const Axis *axis = space_axis_named(space, setting->name);
        features += axis && axis->is_engine;
    }
    return is_attribute_excess(finding) && features > MOST_USUAL_FEATURES;
}

static void report_fault(FaultReporter *reporter, Step step, const Trial *first, uint64_t fault) {
    const ProgramCheck *check = reporter->check;
    bool is_lint = trial_finding(first, fault)->phase == PHASE_LINT;
    const Selection *selection = NULL;
    const Trial *blocking = is_lint ? NULL : blocking_trial(reporter, step.subject, fault, &selection);
    if (is_lint ? check->kind == SPACE_IMPORTER || check->only_selections
                : !blocking && check->only_selections)
        return;
    bool is_engines_own = !blocking && is_engines_own_excess(step.subject, fault);
    // Its condition is long, and so takes many trials to find.
    if (is_engines_own && !settings_select(check->job->settings, &rule_model_attribute_limit))
        return;
    Diagnostic *finding = add_finding(
        reporter, step, blocking ? blocking : simplest_trial(reporter, step, first, fault), fault);
    if (!finding || is_lint)
        return;
    if (is_engines_own || (!blocking && needs_crowded_model(reporter->space, finding)))
        finding->rule = &rule_model_attribute_limit;
    finding->severity =
        blocking && !step.runner->backend.is_on_some_devices ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (selection) {
        finding->message = arena_printf(finding->arena, "%s, in the variant that `%s` selects",
                                        finding->message, path_name(selection->origin.source->path));
        diagnostic_note(finding, selection->origin, "the material's macros");
    }
    if (check->kind == SPACE_IMPORTER) {
        finding->phase = PHASE_IMPORT;
        finding->efx = step.is_link || text_in_list(finding->rule->name, "link-error resource-limit")
                           ? "EFX2407"
                           : "EFX2406";
    }
}

static void report_step(FaultReporter *reporter, Step step) {
    Map reported = {0};
    // Reducing a fault makes more trials, and they may show more faults.
    for (size_t i = 0; i < step.subject->trials.count; i++) {
        const Trial *trial = step.subject->trials.items[i];
        VEC_EACH (const uint64_t, fault, &trial->faults)
            if (map_add(step.subject->arena, &reported, *fault))
                report_fault(reporter, step, trial, *fault);
    }
}

void report_faults(FaultReporter *reporter, Runner *runner) {
    report_step(reporter, (Step){&runner->link, runner, STAGE_FRAGMENT, true});
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        report_step(reporter, (Step){&runner->stages[stage].subject, runner, stage, false});
}
