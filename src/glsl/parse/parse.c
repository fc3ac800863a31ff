// The parser's entry point, its scopes and its errors. It also marks what `main` can reach.
#include "glsl/parse/parser.h"

void parser_fail(Parser *parser) {
    if (parser->unit->parsed)
        parser->unit->stopped = parser->next;
    parser->unit->parsed = false;
    parser->next = parser->unit->tokens.items + parser->unit->tokens.count;
}

void parser_expect(Parser *parser, Atom atom) {
    if (!parser_accept(parser, atom))
        parser_fail(parser);
}

const Token *parser_expect_word(Parser *parser) {
    if (parser->next->kind != TOKEN_WORD)
        parser_fail(parser);
    return parser_advance(parser);
}

void parser_bind(Parser *parser, Symbol *symbol) {
    symbol->shadowed = parser_lookup(parser, symbol->name);
    symbol->hides_local = symbol->shadowed && symbol->shadowed->scope_depth > PARAMETER_DEPTH;
    symbol->scope_depth = parser->scope_depth;
    map_put(parser->arena, &parser->bindings, symbol->name, symbol);
    VEC_PUSH(parser->arena, &parser->visible, symbol);
    VEC_PUSH(parser->arena, &parser->unit->symbols, symbol);
    if (symbol->kind == SYMBOL_GLOBAL)
        VEC_PUSH(parser->arena, &parser->unit->globals, symbol);
    if (!parser->scope_depth)
        VEC_PUSH(parser->arena, &parser->unit->item_names, symbol->name);
}

Scope parser_open_scope(Parser *parser) {
    parser->scope_depth++;
    return (Scope){parser->visible.count, parser->precision};
}

void parser_close_scope(Parser *parser, Scope scope) {
    while (parser->visible.count > scope.visible) {
        const Symbol *symbol = parser->visible.items[--parser->visible.count];
        map_entry(&parser->bindings, symbol->name)->value =
            symbol->shadowed ? (void *)symbol->shadowed : parser;
    }
    parser->precision = scope.precision;
    parser->scope_depth--;
}

static void parse_item(Parser *parser) {
    Unit *unit = parser->unit;
    Item item = {.start = (size_t)(parser->next - unit->tokens.items),
                 .first_name = unit->item_names.count,
                 .symbols.first = unit->symbols.count,
                 .exprs.first = unit->exprs.count,
                 .statements.first = unit->statements.count,
                 .precision = parser->precision};
    size_t structures = unit->structures.count;
    if (!parser_accept(parser, A_SEMICOLON))
        parse_declaration(parser, &item, NULL);
    item.end = (size_t)(parser->next - unit->tokens.items);
    item.end_name = unit->item_names.count;
    item.symbols.end = unit->symbols.count;
    item.exprs.end = unit->exprs.count;
    item.statements.end = unit->statements.count;
    if (structures < unit->structures.count)
        item.structure = unit->structures.items[structures];
    VEC_PUSH(parser->arena, &unit->items, item);
}

// Sets `is_active` on the functions and globals that `main` can reach.
static void mark_active(Arena *arena, const Unit *unit) {
    VEC(Function *) pending = {0};
    const Function *entry_point = unit_main(unit);
    if (entry_point)
        VEC_PUSH(arena, &pending, unit->functions.items[entry_point->index]);
    while (pending.count) {
        Function *function = pending.items[--pending.count];
        if (function->is_active)
            continue;
        function->is_active = true;
        VEC_EACH (Expr *const, entry, &function->references) {
            const Expr *reference = *entry;
            if (reference->symbol && reference->symbol->kind == SYMBOL_GLOBAL)
                reference->symbol->is_active = true;
            if (reference->function)
                VEC_PUSH(arena, &pending, reference->function);
        }
    }
}

Unit *parse_unit_cached(BodyCache *bodies, TokenSpan tokens, Stage stage, int version,
                        Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Unit *unit = ARENA_NEW(arena, Unit);
    NestingCheck nesting = {.next = tokens.items, .end = tokens.items + tokens.count};
    *unit = (Unit){.stage = stage,
                   .version = version,
                   .tokens = tokens,
                   .parsed = check_nesting_to_body(&nesting, diagnostics)};
    Parser parser = {.arena = arena,
                     .nodes = arena,
                     .bodies = bodies,
                     .diagnostics = diagnostics,
                     .unit = unit,
                     .next = tokens.items,
                     .nesting = &nesting};
    parser.precision = stage == STAGE_FRAGMENT ? (DefaultPrecision){A_NONE, A_MEDIUMP}
                                               : (DefaultPrecision){A_HIGHP, A_HIGHP};
    // Growing these would copy them, so they get room for what a usual text needs.
    VEC_RESERVE(arena, &unit->exprs, tokens.count * 2 / 3);
    VEC_RESERVE(arena, &unit->statements, tokens.count / 8);
    VEC_RESERVE(arena, &unit->symbols, tokens.count / 8);
    VEC_RESERVE(arena, &unit->items, tokens.count / 32);
    VEC_RESERVE(arena, &parser.visible, tokens.count / 16);
    map_reserve(arena, &parser.bindings, tokens.count / 24);
    if (bodies)
        body_cache_start_unit(bodies);
    while (unit->parsed && !parser_done(&parser))
        parse_item(&parser);
    check_nesting_to_end(&nesting, diagnostics);
    mark_active(arena, unit);
    return unit;
}

Unit *parse_unit(TokenSpan tokens, Stage stage, int version, Diagnostics *diagnostics) {
    return parse_unit_cached(NULL, tokens, stage, version, diagnostics);
}
