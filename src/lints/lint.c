// Runs every lint in the registry.
#include "lints/lint.h"

static void lint_function(const StageLint *lint, const Function *function) {
    for (size_t i = 0; i < all_lints_count; i++)
        if (all_lints[i]->on_function)
            all_lints[i]->on_function(lint, function);
}

// Most items of a large stage are the engine's alone, and their tokens are quicker to visit than their nodes.
static void find_own_code(StageLint *lint) {
    Arena *arena = lint->diagnostics->arena;
    const Unit *unit = lint->unit;
    VEC_EACH (const Item, item, &unit->items) {
        size_t token = item->start;
        while (token < item->end && !is_users(&unit->tokens.items[token]))
            token++;
        if (token == item->end)
            continue;
        VEC_PUSH(arena, &lint->own_items, item);
        for (size_t i = item->exprs.first; i < item->exprs.end; i++)
            if (is_users(unit->exprs.items[i]->token))
                VEC_PUSH(arena, &lint->own_exprs, unit->exprs.items[i]);
    }
}

void lint_stage(void *context, const Unit *unit, const Usage *usage, Diagnostics *diagnostics) {
    StageLint lint = {.context = context, .unit = unit, .usage = usage, .diagnostics = diagnostics};
    find_own_code(&lint);
    for (size_t i = 0; i < all_lints_count; i++)
        if (all_lints[i]->on_stage)
            all_lints[i]->on_stage(&lint);
    VEC_EACH (Function *const, function, &unit->functions)
        if ((*function)->body && is_users((*function)->token))
            lint_function(&lint, *function);
}

void lint_effect(const Effect *effect, Diagnostics *diagnostics) {
    for (size_t i = 0; effect->manifest && i < all_lints_count; i++)
        if (all_lints[i]->on_effect)
            all_lints[i]->on_effect(effect, diagnostics);
}
