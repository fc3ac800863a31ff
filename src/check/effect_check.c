#include "check/job.h"

#include "check/program_check.h"
#include "rules/old_dialect.h"
#include "rules/repairs.h"

static uint64_t pass_key(const Pass *pass, const MacroSettings *pins) {
    uint64_t key = (uintptr_t)pass->program;
    VEC_EACH (const MacroSetting, pin, pins)
        key = hash_mix(key, (uint64_t)pin->name << 32 | pin->value);
    return key;
}

// The macro that turns the pass on, or A_NONE.
static Atom switch_of(const Pass *pass) {
    const YamlNode *name = yaml_get(pass->node, "switch");
    return yaml_truthy(name) ? atom_of(name->text) : A_NONE;
}

static bool is_on(Atom value) {
    return value && !text_equal(atom_text(value), "0");
}

static void add_coverage(Input *input, Coverage coverage) {
    input->variants += coverage.variants;
    input->sampled |= !coverage.exhaustive;
}

static void check_pass(const Job *job, Effect *effect, const Pass *pass, Map *done) {
    const CheckSettings *settings = job->settings;
    MacroSettings pins = pass_pins(job->arena, pass, &(MacroSettings){0}, &settings->pins);
    Atom pass_switch = switch_of(pass);
    Atom switch_value = macro_setting(&pins, pass_switch);
    bool is_free = pass_switch && !switch_value && settings->variants == VARIANTS_ALL;
    if ((pass_switch && !is_free && !is_on(switch_value)) ||
        !map_add(job->arena, done, hash_mix(pass_key(pass, &pins), is_free ? pass_switch : A_NONE)))
        return;

    size_t first = job->diagnostics->count;
    add_coverage(job->input, check_program(&(ProgramCheck){
                                 .job = job,
                                 .effect = effect,
                                 .pass = pass,
                                 .pins = pins,
                                 .kind = settings->variants == VARIANTS_ALL ? SPACE_ALL : SPACE_PLAIN,
                                 .targets = settings_targets(settings),
                                 .with_lints = true}));
    for (size_t i = first; is_free && i < job->diagnostics->count; i++)
        VEC_PUSH(job->arena, &job->diagnostics->items[i]->condition,
                 (MacroSetting){pass_switch, atom_of("1")});
}

void check_loaded_effect(const Job *job, Effect *effect) {
    const CheckSettings *settings = job->settings;
    bool only_import = settings->variants == VARIANTS_IMPORT;
    Map done = {0};
    VEC_EACH (const Pass, pass, &effect->passes) {
        if (!pass->program || pass->program->broken || job->diagnostics->refusal)
            continue;
        if (map_add(job->arena, &done, (uintptr_t)pass->program)) {
            Coverage coverage =
                check_program(&(ProgramCheck){.job = job,
                                              .effect = effect,
                                              .pass = pass,
                                              .pins = only_import ? settings->pins : (MacroSettings){0},
                                              .kind = SPACE_IMPORTER,
                                              .targets = TARGET_BIT(TARGET_WEBGL1)});
            job->input->variants += only_import ? coverage.variants : 0;
        }
        if (!only_import)
            check_pass(job, effect, pass, &done);
    }
    attach_repairs(effect, job->diagnostics);
    lint_old_dialect(effect, job->surroundings.project ? job->surroundings.project->version : NULL,
                     job->diagnostics);
    VEC_EACH (Program *const, program, &effect->programs) {
        Space whole = space_of_program(job->arena, *program, &(MacroSettings){0}, SPACE_ALL);
        job->input->sampled |=
            (*program)->broken || (settings->variants != VARIANTS_ALL && space_material_variants(&whole) > 1);
    }
}
