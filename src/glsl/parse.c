#include "glsl/parser.h"

#include "base/limits.h"

void parser_fail(Parser *parser) {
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

Symbol *parser_lookup(const Parser *parser, Atom name) {
    const Binding *binding = map_get(&parser->bindings, name);
    return binding ? binding->symbol : NULL;
}

void parser_bind(Parser *parser, Symbol *symbol) {
    Binding *binding = map_get(&parser->bindings, symbol->name);
    if (!binding) {
        binding = ARENA_NEW(parser->arena, Binding);
        map_put(parser->arena, &parser->bindings, symbol->name, binding);
    }
    symbol->shadowed = binding->symbol;
    symbol->scope_depth = parser->scope_depth;
    binding->symbol = symbol;
    VEC_PUSH(parser->arena, &parser->visible, symbol);
    VEC_PUSH(parser->arena, &parser->unit->symbols, symbol);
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
        Binding *binding = map_get(&parser->bindings, symbol->name);
        binding->symbol = symbol->shadowed;
    }
    parser->precision = scope.precision;
    parser->scope_depth--;
}

// Bounds the depth of any tree that the tokens can make, here or in glslang, without parsing them.
// In each open bracket, every operator since the last separator may add a level.
static bool within_limits(TokenSpan tokens, Diagnostics *diagnostics) {
    size_t operators[LIMIT_NESTING + 1] = {0};
    size_t depth = 0;
    for (size_t i = 0; i < tokens.count && !diagnostics->refusal; i++) {
        const Token *token = &tokens.items[i];
        if (token->kind != TOKEN_PUNCTUATION)
            continue;
        if (token->atom == A_LPAREN || token->atom == A_LBRACKET || token->atom == A_LBRACE) {
            if (depth == LIMIT_NESTING) {
                diagnostics_refuse_nesting(diagnostics, token->origin, "brackets");
                break;
            }
            operators[depth] += token->atom != A_LBRACE;
            operators[depth + 1] = operators[depth];
            depth++;
        } else if (token->atom == A_RPAREN || token->atom == A_RBRACKET || token->atom == A_RBRACE) {
            depth -= depth > 0;
        } else if (token->atom != A_SEMICOLON && token->atom != A_COMMA) {
            operators[depth]++;
        }
        if (token->atom == A_SEMICOLON || token->atom == A_COMMA || token->atom == A_RBRACE)
            operators[depth] = depth ? operators[depth - 1] : 0;
        if (operators[depth] > LIMIT_EXPRESSION_OPERATORS)
            diagnostics_refuse(diagnostics, token->origin,
                               "one expression has more operators than the limit of %d",
                               LIMIT_EXPRESSION_OPERATORS);
    }
    return !diagnostics->refusal;
}

Unit *parse_unit(TokenSpan tokens, Stage stage, int version, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){
        .stage = stage, .version = version, .tokens = tokens, .parsed = within_limits(tokens, diagnostics)};
    Parser parser = {.arena = arena, .diagnostics = diagnostics, .unit = unit, .next = tokens.items};
    parser.precision = stage == STAGE_FRAGMENT ? (DefaultPrecision){A_NONE, A_MEDIUMP}
                                               : (DefaultPrecision){A_HIGHP, A_HIGHP};
    VEC_RESERVE(arena, &unit->exprs, tokens.count / 2);
    while (unit->parsed && !parser_done(&parser)) {
        Item item = {.start = (size_t)(parser.next - tokens.items), .first_name = unit->item_names.count};
        size_t structures = unit->structures.count;
        if (!parser_accept(&parser, A_SEMICOLON))
            parse_declaration(&parser, &item, NULL);
        item.end = (size_t)(parser.next - tokens.items);
        item.end_name = unit->item_names.count;
        if (structures < unit->structures.count)
            item.structure = unit->structures.items[structures];
        VEC_PUSH(arena, &unit->items, item);
    }
    return unit;
}
