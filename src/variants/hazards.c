#include "variants/hazards.h"

// These bound the solver's work. Text past them is left to the pairs.
enum { DEEPEST_MACRO_USE = 8, MOST_GATES = 500000 };

typedef struct Declared {
    uint64_t key;
    size_t depth;
    Formula visible;    // this declaration, or any that it hides
    Formula same_scope; // this one, or any other in its scope
    Formula last_use;   // the last use that was looked at, which saves looking again
    bool is_input;
    struct Declared *hidden;
} Declared;

typedef struct {
    Declared *innermost;
} Name;

// Where the scan is in the code. Each branch of a conditional starts from the same place.
typedef struct {
    size_t depth, brackets;
    bool in_struct, in_block, in_declaration, in_input;
    Atom previous;
    bool after_type;
} Place;

typedef struct Scanner {
    Circuit *circuit;
    Presence presence;
    Map names, macro_uses;
    VEC(Declared *) declared;
    Place place;
    const struct Scanner *vertex; // for the fragment stage
} Scanner;

// Members of structs have names of their own.
static uint64_t member_key(Atom name) {
    return (uint64_t)1 << 32 | name;
}

static Declared *lookup(const Scanner *scanner, uint64_t key) {
    const Name *name = map_get(&scanner->names, key);
    return name ? name->innermost : NULL;
}

static void declare(Scanner *scanner, uint64_t key, size_t depth, bool may_repeat) {
    Circuit *circuit = scanner->circuit;
    Formula here = scanner->presence.here;
    Name *name = map_get(&scanner->names, key);
    if (!name) {
        name = ARENA_NEW(circuit->arena, Name);
        map_put(circuit->arena, &scanner->names, key, name);
    }
    Declared *hidden = name->innermost;
    Formula rivals = hidden && hidden->depth == depth ? hidden->same_scope : NEVER;
    if (!may_repeat)
        circuit_add_goal(circuit, formula_and(circuit, here, rivals));
    name->innermost = ARENA_NEW(circuit->arena, Declared);
    *name->innermost = (Declared){key,
                                  depth,
                                  formula_or(circuit, here, hidden ? hidden->visible : NEVER),
                                  formula_or(circuit, here, rivals),
                                  NEVER,
                                  scanner->place.in_input,
                                  hidden};
    if (depth)
        VEC_PUSH(circuit->arena, &scanner->declared, name->innermost);
}

static void leave_scopes(Scanner *scanner) {
    while (scanner->declared.count && VEC_LAST(&scanner->declared)->depth > scanner->place.depth) {
        const Declared *gone = scanner->declared.items[--scanner->declared.count];
        Name *name = map_get(&scanner->names, gone->key);
        name->innermost = gone->hidden;
    }
}

static void use(Scanner *scanner, uint64_t key, Formula when, size_t depth);

static void use_bodies(Scanner *scanner, const SymbolicMacro *macro, Formula when, size_t depth) {
    VEC_EACH (const GuardedDefinition, guarded, &macro->definitions) {
        const Definition *definition = guarded->definition;
        for (size_t i = 0; i < definition->body.count; i++) {
            const Token *token = &definition->body.items[i];
            if (token->kind == TOKEN_WORD &&
                definition_parameter(definition, token->atom) == definition->parameters.count)
                use(scanner,
                    span_atom(definition->body, i - 1) == A_DOT ? member_key(token->atom) : token->atom,
                    formula_and(scanner->circuit, when, guarded->when), depth + 1);
        }
    }
}

static void use(Scanner *scanner, uint64_t key, Formula when, size_t depth) {
    Circuit *circuit = scanner->circuit;
    const SymbolicMacro *macro = presence_macro(&scanner->presence, (Atom)key);
    Declared *declared = lookup(scanner, key);
    if (macro && when != NEVER && depth < DEEPEST_MACRO_USE &&
        map_add(circuit->arena, &scanner->macro_uses,
                hash_mix(hash_mix(key, (uint32_t)when), scanner->declared.count)))
        use_bodies(scanner, macro, when, depth);
    if ((!macro && !declared) || (declared && declared->last_use == when))
        return;
    Formula known = formula_or(circuit, macro ? macro->defined : NEVER, declared ? declared->visible : NEVER);
    circuit_add_goal(circuit, formula_and(circuit, when, -known));
    if (!declared)
        return;
    declared->last_use = when;
    if (declared->is_input && scanner->vertex) {
        const Declared *output = lookup(scanner->vertex, key);
        circuit_add_goal(circuit, formula_and(circuit, formula_and(circuit, when, declared->visible),
                                              output ? -output->visible : ALWAYS));
    }
}

// Functions clash only when their parameters have the same types, and both have a body.
static void declare_function(Scanner *scanner, TokenSpan text, size_t index) {
    size_t close = span_closing(text, index + 1);
    uint64_t signature = hash_mix(0, text.items[index].atom);
    for (size_t i = index + 1; i < close; i++)
        if (text.items[i].kind == TOKEN_WORD && span_at(text, i + 1)->kind == TOKEN_WORD &&
            text.items[i].atom > A_HIGHP)
            signature = hash_mix(signature, text.items[i].atom);
    declare(scanner, text.items[index].atom, 0, true);
    if (span_atom(text, span_next(text, close)) == A_LBRACE)
        declare(scanner, signature, 0, false);
}

static void scan_word(Scanner *scanner, TokenSpan text, size_t index) {
    Place *place = &scanner->place;
    Atom word = text.items[index].atom;
    const Token *next = span_at(text, span_next(text, index));
    bool continues_list = place->in_declaration && place->previous == A_COMMA && !place->brackets;
    bool is_keyword = word < KNOWN_ATOM_COUNT && word >= A_CONST && word <= A_FALSE;
    if (is_keyword) {
        place->in_input |= (word == A_IN || word == A_VARYING) && !place->brackets;
        place->in_struct |= word == A_STRUCT;
    } else if ((!place->after_type && !continues_list) || next->kind == TOKEN_WORD) {
        use(scanner, place->previous == A_DOT ? member_key(word) : word, scanner->presence.here, 0);
    } else if (next->atom == A_LPAREN && next == &text.items[index + 1]) {
        declare_function(scanner, text, index);
    } else if (place->in_struct && place->depth) {
        declare(scanner, member_key(word), 0, true);
        place->in_declaration = true;
    } else {
        declare(scanner, word, place->in_block ? 0 : place->depth + (place->brackets > 0),
                place->brackets > 0);
        place->in_declaration = !place->brackets;
    }
    place->after_type = word != A_RETURN && word != A_ELSE && word != A_CASE && word != A_DO;
}

static void scan_punctuation(Scanner *scanner, Atom atom) {
    Place *place = &scanner->place;
    place->after_type = false;
    place->brackets += atom == A_LPAREN || atom == A_LBRACKET;
    place->brackets -= place->brackets && (atom == A_RPAREN || atom == A_RBRACKET);
    if (atom == A_LBRACE)
        place->in_block = !place->depth++ && place->previous != A_RPAREN && !place->in_struct;
    if (atom == A_RBRACE) {
        place->depth -= place->depth > 0;
        place->in_block = place->in_struct = false;
    }
    if (atom == A_LBRACE || atom == A_RBRACE || (atom == A_SEMICOLON && !place->brackets)) {
        place->in_declaration = place->in_input = false;
        leave_scopes(scanner);
    }
}

static void scan_stage(Scanner *scanner, const Preprocessor *stage) {
    VEC(Place) at_conditionals = {0};
    VEC_EACH (const Directive, directive, &stage->directives) {
        if (scanner->circuit->gates.count > MOST_GATES)
            return;
        presence_follow(&scanner->presence, directive);
        if (directive_opens(directive->kind))
            VEC_PUSH(scanner->circuit->arena, &at_conditionals, scanner->place);
        if (at_conditionals.count && (directive->kind == A_ELIF || directive->kind == A_ELSE))
            scanner->place = VEC_LAST(&at_conditionals);
        at_conditionals.count -= at_conditionals.count && directive->kind == A_ENDIF;
        for (size_t i = 0; i < directive->text.count && scanner->presence.here != NEVER; i++) {
            const Token *token = &directive->text.items[i];
            if (token->kind == TOKEN_NEWLINE)
                continue;
            if (token->kind == TOKEN_WORD)
                scan_word(scanner, directive->text, i);
            else
                scan_punctuation(scanner, token->atom);
            scanner->place.previous = token->atom;
        }
    }
}

void find_hazards(Circuit *circuit, const Preprocessor *const stages[STAGE_COUNT],
                  const MacroSettings *fixed) {
    Scanner scanners[STAGE_COUNT];
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!stages[stage])
            continue;
        scanners[stage] = (Scanner){
            .circuit = circuit,
            .presence = presence_start(circuit, fixed),
            .vertex = stage == STAGE_FRAGMENT && stages[STAGE_VERTEX] ? &scanners[STAGE_VERTEX] : NULL};
        scan_stage(&scanners[stage], stages[stage]);
    }
}
