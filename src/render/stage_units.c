#include "render/scene_steps.h"

#include "glsl/parse.h"
#include "glsl/preprocess.h"
#include "targets/backend.h"
#include "variants/space.h"

typedef VEC(Predefined) PredefinedList;

static void predefine(Arena *arena, PredefinedList *list, Map *known, MacroSetting macro) {
    Tokens value = {0};
    lex_generated(arena, &value, atom_text(macro.value), (Origin){0});
    if (map_add(arena, known, macro.name))
        VEC_PUSH(arena, list, (Predefined){macro.name, TOKEN_SPAN(value)});
}

static PredefinedList variant_macros(Arena *arena, const Backend *backend, const ScenePass *pass) {
    const Program *program = pass->pass->program;
    PredefinedList list = {0};
    Map known = {0};
    MacroSettings fixed[] = {backend_driver_macros(arena, backend),
                             backend_engine_constants(arena, backend, program, &pass->pins)};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        VEC_EACH (const MacroSetting, macro, &fixed[i])
            predefine(arena, &list, &known, *macro);
    Space space = space_of_program(arena, program, &pass->pins, SPACE_PLAIN);
    VEC_EACH (const Axis, axis, &space.axes)
        predefine(arena, &list, &known, (MacroSetting){axis->name, axis->values.items[PLAIN_CHOICE]});
    return list;
}

static void collect_reads(Arena *arena, const Unit *unit, Map *reads) {
    VEC(const Function *) reached = {0};
    Map seen = {0};
    if (unit_main(unit))
        VEC_PUSH(arena, &reached, unit_main(unit));
    for (size_t next = 0; next < reached.count; next++) {
        const Function *function = reached.items[next];
        for (size_t i = function->first_expr; i < function->end_expr; i++) {
            const Expr *expr = unit->exprs.items[i];
            if (expr->function && map_add(arena, &seen, (uintptr_t)expr->function))
                VEC_PUSH(arena, &reached, expr->function);
            const Symbol *symbol = expr->symbol;
            if (symbol && (symbol->kind == SYMBOL_GLOBAL || symbol->block))
                map_add(arena, reads, symbol->name);
        }
    }
}

void parse_variant(Arena *arena, const Scene *scene, ScenePass *pass) {
    Backend backend = backend_for_target(scene->target, false);
    PredefinedList macros = variant_macros(arena, &backend, pass);
    Diagnostics already_checked = {.arena = arena};
    for (Stage stage = 0; stage < STAGE_COMPUTE; stage++) {
        TokenSpan text = program_text(scene->effect, pass->pass->program, stage, backend.dialect);
        Preprocessed variant = preprocess(preprocessor_new(arena, text, macros.items, macros.count, true),
                                          macros.items, &already_checked);
        pass->units[stage] = parse_unit(TOKEN_SPAN(variant.tokens), stage, backend.version, &already_checked);
        collect_reads(arena, pass->units[stage], &pass->reads);
    }
}
