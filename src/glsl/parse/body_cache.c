// Reuses the tree of a function body, much as a linker relocates an object file.
//
// A body is filed under its tokens' spellings, its result type and the default precisions. Its tree depends
// on nothing else but its references: the names, calls and struct members that reach outside it. For each of
// those the cache records what it meant. When the same text comes again, each reference is looked up in the
// new unit. If all mean the same, the nodes are pointed at the new unit's tokens and symbols, and become part
// of it. If one differs, the body is parsed, and kept beside the other.
#include "glsl/parse/parser.h"

// Past the first the cache starts again, which bounds its memory at about 40 MiB. The second bounds a
// look-up.
enum { MOST_TOKENS = 400000, MOST_MEANINGS = 8 };

// What a reference meant, as far as a body's tree or its verdict can depend on it.
typedef struct {
    bool has_symbol, has_function;
    SymbolKind kind;
    Qualifiers qualifiers;
    uint64_t outputs; // of a call: two bits for each parameter, for `out` and `inout`
    Value value;
} Meaning;

typedef struct Body {
    struct Body *other;      // with the same key
    size_t unit;             // the last that took it
    Function function;       // for its body, calls and references
    const Meaning *meanings; // one for each reference
    FreshNodes nodes;
} Body;

// The bodies that have one key, the newest first.
typedef struct {
    Key key;
    Body *first;
} Spelling;

enum { MOST_PARAMETERS = 32 };
// The nodes of a unit seldom fit the processor's cache, but they lie in the order in which they are visited.
enum { PREFETCH_BYTES = 768 };

void body_cache_release(BodyCache *cache) {
    arena_release(&cache->arena);
    *cache = (BodyCache){.setting = cache->setting};
}

void body_cache_start_unit(BodyCache *cache) {
    if (cache->tokens > MOST_TOKENS)
        body_cache_release(cache);
    cache->unit++;
}

// The key of a body, without its text.
static Key context_key(const BodyCache *cache, const Item *item) {
    Type result = item->function->result;
    _Static_assert(A_HIGHP < 256, "a precision takes one byte of the key");
    return pair_key((uint64_t)cache->setting << 32 | item->precision.of_float << 8 | item->precision.of_int,
                    (uint64_t)result.name << 32 | (uint32_t)(result.array_size != 0) << 24 |
                        (uint32_t)result.base << 16 | (uint32_t)result.rows << 8 | result.columns);
}

// The key's text, from the body's `{` to its `}`, is in `cache->atoms`.
static Key read_key(BodyCache *cache, TokenSpan tokens, const Item *item) {
    cache->atoms.count = 0;
    VEC_RESERVE(&cache->arena, &cache->atoms, tokens.count - item->body);
    const Token *body = tokens.items + item->body;
    Atom *atoms = cache->atoms.items;
    size_t count = 0;
    for (size_t depth = 0, left = tokens.count - item->body; count < left && (depth || !count); count++) {
        Atom atom = atoms[count] = body[count].atom;
        depth += (size_t)((atom == A_LBRACE) - (atom == A_RBRACE));
    }
    Key key = context_key(cache, item);
    key.bytes = atoms;
    key.length = count * sizeof *atoms;
    return key;
}

static bool has_spelling(const BodyCache *cache, TokenSpan tokens, const Item *item,
                         const Spelling *spelling) {
    Key context = context_key(cache, item);
    size_t count = spelling->key.length / sizeof(Atom);
    if (context.first != spelling->key.first || context.second != spelling->key.second ||
        count > tokens.count - item->body)
        return false;
    const Atom *atoms = spelling->key.bytes;
    const Token *body = tokens.items + item->body;
    for (size_t i = 0; i < count; i++)
        if (body[i].atom != atoms[i])
            return false;
    return true;
}

// A body usually has the text that it had in the variant before, and comparing is quicker than hashing.
static const Spelling *find_spelling(BodyCache *cache, TokenSpan tokens, const Item *item) {
    Origin place = tokens.items[item->body].origin;
    uint64_t guess = hash_mix((uintptr_t)place.source, place.offset);
    const Spelling *spelling = map_get(&cache->latest, guess);
    if (spelling && has_spelling(cache, tokens, item, spelling))
        return spelling;
    Key key = read_key(cache, tokens, item);
    spelling = table_get(&cache->spellings, key);
    if (spelling)
        map_put(&cache->arena, &cache->latest, guess, spelling);
    else
        cache->tokens += key.length / sizeof(Atom);
    return spelling;
}

static uint64_t outputs_of(const Function *function) {
    uint64_t outputs = 0;
    VEC_EACH (Symbol *const, parameter, &function->parameters)
        outputs =
            outputs << 2 | (uint64_t)symbol_has(*parameter, A_OUT) << 1 | symbol_has(*parameter, A_INOUT);
    return outputs;
}

static Meaning meaning_of(const Expr *reference) {
    const Symbol *symbol = reference->symbol;
    if (!symbol)
        return (Meaning){0};
    return (Meaning){true,
                     reference->function != NULL,
                     symbol->kind,
                     symbol->qualifiers,
                     reference->function ? outputs_of(reference->function) : 0,
                     symbol->value};
}

// A struct's constructor depends on all of its members, and `gl_FragData` on what other bodies use. Both are
// rare.
static bool can_relocate(const Unit *unit, const Function *function) {
    for (size_t i = function->first_expr; i < function->end_expr; i++) {
        const Expr *expr = unit->exprs.items[i];
        if ((expr->kind == EXPR_CONSTRUCTOR && expr->type.structure) || expr->token->atom == A_FRAG_DATA ||
            (expr->function && expr->function->parameters.count > MOST_PARAMETERS))
            return false;
    }
    return true;
}

// NOLINTBEGIN(bugprone-sizeof-expression): the lists hold pointers
#define APPEND_RANGE(arena, into, from, first, end)                                                          \
    do {                                                                                                     \
        if ((end) > (first)) {                                                                               \
            VEC_RESERVE(arena, into, (end) - (first));                                                       \
            memcpy((into)->items + (into)->count, (from)->items + (first),                                   \
                   ((end) - (first)) * sizeof *(into)->items);                                               \
            (into)->count += (end) - (first);                                                                \
        }                                                                                                    \
    } while (0)
// NOLINTEND(bugprone-sizeof-expression)

static void copy_symbols(Arena *arena, Symbols *into, const Symbols *from, NodeRange range) {
    APPEND_RANGE(arena, into, from, range.first, range.end);
}

static void copy_exprs(Arena *arena, ExprList *into, const ExprList *from, NodeRange range) {
    APPEND_RANGE(arena, into, from, range.first, range.end);
}

static void copy_statements(Arena *arena, StmtList *into, const StmtList *from, NodeRange range) {
    APPEND_RANGE(arena, into, from, range.first, range.end);
}

// The symbols of a function's item are its name if that is new, its parameters, and then its locals.
static NodeRange locals_of(const Unit *unit, const Item *item) {
    NodeRange locals = item->symbols;
    while (locals.first < locals.end && unit->symbols.items[locals.first]->scope_depth <= PARAMETER_DEPTH)
        locals.first++;
    return locals;
}

void body_cache_keep(BodyCache *cache, const Unit *unit, const Item *item) {
    const Function *function = item->function;
    if (item->is_reused || !can_relocate(unit, function))
        return;
    Arena *arena = &cache->arena;
    Key key = read_key(cache, unit->tokens, item);
    Spelling *spelling = table_get(&cache->spellings, key);
    if (!spelling) {
        spelling = ARENA_NEW(arena, Spelling);
        spelling->key = key;
        spelling->key.bytes = arena_copy(arena, key.bytes, key.length);
        table_put(arena, &cache->spellings, key, spelling);
    }
    Meaning *meanings = ARENA_ARRAY(arena, Meaning, function->references.count);
    for (size_t i = 0; i < function->references.count; i++)
        meanings[i] = meaning_of(function->references.items[i]);
    Body *body = ARENA_NEW(arena, Body);
    *body = (Body){.other = spelling->first, .function = *function, .meanings = meanings};
    copy_symbols(arena, &body->nodes.symbols, &unit->symbols, locals_of(unit, item));
    copy_exprs(arena, &body->nodes.exprs, &unit->exprs,
               (NodeRange){function->first_expr, function->end_expr});
    copy_statements(arena, &body->nodes.statements, &unit->statements, item->statements);
    spelling->first = body;
}

// Points a struct type at this unit's struct of that name. Returns false if there is none like it.
static bool relink_type(const Parser *parser, Type *type) {
    if (type->base != TYPE_STRUCT)
        return true;
    const Symbol *symbol = parser_lookup(parser, type->name);
    if (!symbol || symbol->kind != SYMBOL_TYPE)
        return false;
    type->structure = symbol->type.structure;
    return structure_is_plain(type->structure);
}

static const Token *moved(const Token *token, uintptr_t distance) {
    return (const Token *)((uintptr_t)token + distance); // NOLINT(performance-no-int-to-ptr)
}

// Moves every node to the text that starts at the parser's next token. The old tokens are gone, so the
// distance is between addresses. Returns false when a type or the name of a local now means something else;
// the nodes are then still consistent, ready for another try.
static bool relocate(const Parser *parser, const Body *body) {
    uintptr_t distance = (uintptr_t)parser->next - (uintptr_t)body->function.body->first;
    bool fits = true;
    VEC_EACH (Expr *const, entry, &body->nodes.exprs) {
        Expr *expr = *entry;
        __builtin_prefetch(
            (const void *)((uintptr_t)expr + PREFETCH_BYTES)); // NOLINT(performance-no-int-to-ptr)
        expr->token = moved(expr->token, distance);
        expr->first = moved(expr->first, distance);
        expr->last = moved(expr->last, distance);
        fits &= relink_type(parser, &expr->type);
    }
    VEC_EACH (Stmt *const, entry, &body->nodes.statements) {
        Stmt *statement = *entry;
        statement->first = moved(statement->first, distance);
        statement->last = moved(statement->last, distance);
        statement->function = parser->function;
    }
    VEC_EACH (Symbol *const, entry, &body->nodes.symbols) {
        Symbol *local = *entry;
        local->token = moved(local->token, distance);
        local->first = moved(local->first, distance);
        fits &= relink_type(parser, &local->type);
        if (local->hides_local)
            continue;
        local->shadowed = parser_lookup(parser, local->name);
        fits &= !local->shadowed || local->shadowed->kind == SYMBOL_GLOBAL ||
                local->shadowed->kind == SYMBOL_FUNCTION;
    }
    return fits;
}

static bool is_same_type(Type left, Type right) {
    return type_equal(left, right) && left.structure == right.structure;
}

static bool is_same_value(const Value *left, const Value *right) {
    bool same = left->count == right->count;
    for (size_t i = 0; same && i < left->count; i++)
        same = left->at[i] == right->at[i];
    return same;
}

static bool takes_exactly(const Function *function, const Expr *argument) {
    VEC_EACH (Symbol *const, parameter, &function->parameters) {
        if (!argument || !is_same_type((*parameter)->type, argument->type))
            return false;
        argument = argument->next;
    }
    return !argument;
}

// Looks a reference up in this unit. Returns whether it means what it did.
static bool relink(const Parser *parser, Expr *reference, const Meaning *meaning) {
    if (reference->kind == EXPR_CALL)
        parser_choose_overload(parser, reference);
    else if (reference->kind == EXPR_FIELD)
        reference->symbol = structure_member(reference->a->type.structure, reference->token->atom);
    else
        reference->symbol = parser_lookup(parser, reference->token->atom);
    const Symbol *symbol = reference->symbol;
    if (!symbol || !meaning->has_symbol)
        return !symbol && !meaning->has_symbol;
    if (symbol->kind != meaning->kind || symbol->qualifiers != meaning->qualifiers)
        return false;
    const Function *callee = reference->function;
    if (meaning->has_function)
        return callee && !reference->is_ambiguous && takes_exactly(callee, reference->a) &&
               is_same_type(callee->result, reference->type) && outputs_of(callee) == meaning->outputs;
    return is_same_type(symbol->type, reference->type) && is_same_value(&symbol->value, &meaning->value);
}

static bool fits_unit(const Parser *parser, const Body *body) {
    // Nodes that already belong to this unit cannot be in it twice.
    if (body->unit == parser->bodies->unit || !relocate(parser, body))
        return false;
    for (size_t i = 0; i < body->function.references.count; i++)
        if (!relink(parser, body->function.references.items[i], &body->meanings[i]))
            return false;
    return true;
}

static void add_to_unit(Parser *parser, const Body *body) {
    Unit *unit = parser->unit;
    const FreshNodes *nodes = &body->nodes;
    copy_symbols(parser->arena, &unit->symbols, &nodes->symbols, (NodeRange){0, nodes->symbols.count});
    copy_exprs(parser->arena, &unit->exprs, &nodes->exprs, (NodeRange){0, nodes->exprs.count});
    copy_statements(parser->arena, &unit->statements, &nodes->statements,
                    (NodeRange){0, nodes->statements.count});
    Function *function = parser->function;
    function->body = body->function.body;
    function->calls = body->function.calls;
    function->references = body->function.references;
    VEC_EACH (Expr *const, entry, &function->references) {
        const Expr *reference = *entry;
        if (reference->symbol && reference->kind != EXPR_CALL) {
            reference->symbol->reads += !reference->is_only_written;
            reference->symbol->writes += reference->is_written;
        }
    }
}

bool body_cache_reuse(Parser *parser, const Item *item) {
    BodyCache *cache = parser->bodies;
    const Spelling *spelling = find_spelling(cache, parser->unit->tokens, item);
    if (!spelling)
        return false;
    size_t length = spelling->key.length / sizeof(Atom);
    Body *body = spelling->first;
    for (size_t tried = 0; body && tried < MOST_MEANINGS; tried++, body = body->other) {
        if (!fits_unit(parser, body))
            continue;
        body->unit = cache->unit;
        add_to_unit(parser, body);
        parser->next += length;
        return true;
    }
    cache->tokens += length;
    return false;
}

FreshNodes fresh_nodes(Arena *arena, const Unit *unit) {
    FreshNodes fresh = {0};
    NodeRange symbols = {0};
    NodeRange exprs = {0};
    NodeRange statements = {0};
    size_t token = 0;
    VEC_RESERVE(arena, &fresh.tokens, unit->functions.count + 1);
    VEC_RESERVE(arena, &fresh.symbols, unit->symbols.count);
    VEC_EACH (const Item, item, &unit->items) {
        if (!item->is_reused)
            continue;
        VEC_PUSH(arena, &fresh.tokens, span_slice(unit->tokens, token, item->body));
        token = item->end;
        copy_symbols(arena, &fresh.symbols, &unit->symbols,
                     (NodeRange){symbols.first, locals_of(unit, item).first});
        copy_exprs(arena, &fresh.exprs, &unit->exprs, (NodeRange){exprs.first, item->function->first_expr});
        copy_statements(arena, &fresh.statements, &unit->statements,
                        (NodeRange){statements.first, item->statements.first});
        symbols.first = item->symbols.end;
        exprs.first = item->exprs.end;
        statements.first = item->statements.end;
    }
    VEC_PUSH(arena, &fresh.tokens, span_slice(unit->tokens, token, unit->tokens.count));
    copy_symbols(arena, &fresh.symbols, &unit->symbols, (NodeRange){symbols.first, unit->symbols.count});
    copy_exprs(arena, &fresh.exprs, &unit->exprs, (NodeRange){exprs.first, unit->exprs.count});
    copy_statements(arena, &fresh.statements, &unit->statements,
                    (NodeRange){statements.first, unit->statements.count});
    return fresh;
}

const Token *fresh_find(const FreshNodes *fresh, Atom atom) {
    VEC_EACH (const TokenSpan, span, &fresh->tokens)
        VEC_EACH (const Token, token, span)
            if (token->atom == atom)
                return token;
    return NULL;
}
