// Checks a loaded effect: each distinct program of its passes, and the variants that its materials select.
#include "check/job.h"

#include "base/path.h"
#include "check/completion.h"
#include "check/inputs/users.h"
#include "check/program/program.h"
#include "effect/chunks/engine_copy.h"
#include "effect/property.h"
#include "lints/lint.h"
#include "lints/old_dialect.h"

// Passes that compile the same program with the same fixed macros are checked as one.
typedef struct {
    VEC(ProgramCheck) checks;
    Table positions;
} PassGroups;

static Atom switch_of(const Pass *pass) {
    const YamlNode *name = yaml_get(pass->node, "switch");
    return yaml_truthy(name) && !pass->program->is_creator2 ? atom_of(name->text) : A_NONE;
}

static bool is_on(Atom value) {
    return value && !text_equal(atom_text(value), "0");
}

static void add_selections(const Job *job, const Effect *effect, const Pass *pass, const Materials *materials,
                           ProgramCheck *group) {
    VEC_EACH (const Material *const, material, materials) {
        // Creator 3 reads no macros from a material of Creator 2.
        if ((*material)->technique_index != pass->technique ||
            ((*material)->is_creator2 && !effect->is_creator2))
            continue;
        size_t owner = pass_property_owner(effect, pass)->index;
        MacroSettings macros = material_pass_macros(job->arena, *material, effect, pass);
        const YamlNode *defines = material_defines(*material, owner);
        Origin origin = defines ? defines->origin : (*material)->effect_uuid->origin;
        if (!group->needed_switch || is_on(macro_setting(&macros, group->needed_switch)))
            VEC_PUSH(job->arena, &group->selections, (Selection){macros, origin});
    }
}

static PassGroups group_passes(const Job *job, Effect *effect, const Materials *materials, SpaceKind kind) {
    PassGroups all = {0};
    VEC_EACH (const Pass, pass, &effect->passes) {
        if (!pass->program || pass->program->broken)
            continue;
        ProgramCheck group = {.job = job,
                              .effect = effect,
                              .program = pass->program,
                              .kind = kind,
                              .targets = settings_targets(job->settings),
                              .pins = pass_pins(job->arena, pass, &(MacroSettings){0}, &job->settings->pins)};
        Atom switch_value = macro_setting(&group.pins, switch_of(pass));
        group.needed_switch = switch_value || kind != SPACE_ALL ? A_NONE : switch_of(pass);
        if (switch_of(pass) && !group.needed_switch && !is_on(switch_value))
            continue;
        const MacroSettings *pins = &group.pins;
        Key key = {pins->items, pins->count * sizeof *pins->items, (uintptr_t)pass->program,
                   group.needed_switch};
        if (!table_get(&all.positions, key)) {
            table_put_index(job->arena, &all.positions, key, all.checks.count);
            VEC_PUSH(job->arena, &all.checks, group);
        }
        add_selections(job, effect, pass, materials, &all.checks.items[table_index(&all.positions, key)]);
    }
    return all;
}

static void check_groups(const Job *job, const PassGroups *all) {
    Coverage coverage = check_programs(all->checks.items, all->checks.count);
    job->input->variants += coverage.variants;
    job->input->sampled |= !coverage.exhaustive;
}

void check_material_variants(const Job *job, Effect *effect, const Material *material) {
    if (job->settings->variants == VARIANTS_IMPORT)
        return;
    PassGroups all = group_passes(job, effect, &(Materials){.items = &material, .count = 1}, SPACE_ALL);
    size_t selected = 0;
    VEC_EACH (ProgramCheck, check, &all.checks) {
        check->only_selections = true;
        if (check->selections.count)
            all.checks.items[selected++] = *check;
    }
    all.checks.count = selected;
    check_groups(job, &all);
}

static bool has_several_variants(Arena *arena, const Program *program) {
    Space whole = space_of_program(arena, program, &(MacroSettings){0}, SPACE_ALL);
    return space_material_variants(&whole) > 1;
}

static void check_as_importer(const Job *job, Effect *effect) {
    const CheckSettings *settings = job->settings;
    bool only_import = settings->variants == VARIANTS_IMPORT;
    VEC(ProgramCheck) checks = {0};
    VEC_EACH (Program *const, program, &effect->programs) {
        if (!(*program)->broken && !effect->is_creator2)
            VEC_PUSH(job->arena, &checks,
                     (ProgramCheck){.job = job,
                                    .effect = effect,
                                    .program = *program,
                                    .pins = only_import ? settings->pins : (MacroSettings){0},
                                    .kind = SPACE_IMPORTER,
                                    .targets = TARGET_BIT(TARGET_WEBGL1)});
        job->input->sampled |= (*program)->broken || (settings->variants != VARIANTS_ALL &&
                                                      has_several_variants(job->arena, *program));
    }
    Coverage coverage = check_programs(checks.items, checks.count);
    job->input->variants += only_import ? coverage.variants : 0;
}

// The user did not write such an effect, and keeps it to have what the engine has.
static void drop_warnings_of_engine_copy(const Job *job, const Effect *effect) {
    Diagnostics *found = job->diagnostics;
    if (effect->source->is_engine || !diagnostics_count(found, SEVERITY_WARNING) ||
        !is_copy_of_engine_effect(effect->search->store, effect->search->engine, effect->source))
        return;
    size_t kept = 0;
    VEC_EACH (Diagnostic *const, finding, found) {
        const Source *source = (*finding)->origin.source;
        if ((*finding)->severity == SEVERITY_ERROR || (source != effect->source && !source->is_engine))
            found->items[kept++] = *finding;
    }
    found->count = kept;
}

void check_loaded_effect(const Job *job, Effect *effect) {
    VariantMode mode = job->settings->variants;
    if (!effect_targets(effect, settings_targets(job->settings))) {
        diagnostics_refuse(job->diagnostics, (Origin){.source = effect->source},
                           "Creator 2 runs only on webgl1 and gles2, and neither is among the targets");
        return;
    }
    check_as_importer(job, effect);
    if (mode != VARIANTS_IMPORT) {
        Loader loader = job_loader(job);
        Materials users = load_materials_of(&loader, path_absolute(job->arena, effect->source->path));
        Materials materials = mode == VARIANTS_ALL ? users : (Materials){0};
        check_effect_users(job, &loader, effect, &users);
        PassGroups all =
            group_passes(job, effect, &materials, mode == VARIANTS_ALL ? SPACE_ALL : SPACE_PLAIN);
        check_groups(job, &all);
        lint_effect(effect, job->diagnostics);
    }
    drop_warnings_of_engine_copy(job, effect);
    complete_effect_findings(effect, job->diagnostics);
    if (!effect->is_creator2)
        lint_old_dialect(effect, job->surroundings.project ? job->surroundings.project->version : NULL,
                         job->diagnostics);
}
