// What GLSL allows in a uniform block and the importer does not.
#include "rules/repair_edits.h"

enum { MOST_PIECES = 16, MOST_DEPTH = 3 };

// The arithmetic that a macro or `const` stands for, with the names in it spelt out too; NULL if it is more.
static const char *constant_arithmetic(const Rewrite *rewrite, Atom name, size_t depth) {
    const Word *definition = NULL;
    EACH_WORD(word, rewrite) {
        if (word->atom != name || (word[-1].atom != A_DEFINE && !word_is_declared(word)))
            continue;
        if (word->guard || (definition && definition[1].atom != word[1].atom) ||
            (definition && definition[2].atom != word[2].atom && !word->directive))
            return NULL;
        definition = word;
    }
    bool is_macro = definition && definition->directive;
    const Word *end = !definition                      ? NULL
                      : is_macro                       ? definition->directive->closer + 1
                      : definition[-2].atom == A_CONST ? word_next(definition, A_SEMICOLON)
                                                       : NULL;
    if (!end || !depth)
        return NULL;
    Strings pieces = {0};
    for (const Word *word = definition + (is_macro ? 1 : 2); word < end; word++) {
        const char *piece =
            word->kind == TOKEN_WORD ? constant_arithmetic(rewrite, word->atom, depth - 1) : word_text(word);
        if (!piece || pieces.count > MOST_PIECES)
            return NULL;
        VEC_PUSH(rewrite->arena, &pieces, piece);
    }
    return arena_printf(rewrite->arena, is_macro || pieces.count == 1 ? "%s" : "(%s)",
                        text_join(rewrite->arena, &pieces, " "));
}

void spell_out_length(Rewrite *rewrite, const Word *constant) {
    const char *value = constant_arithmetic(rewrite, constant->atom, MOST_DEPTH);
    if (value)
        rewrite_word(rewrite, constant,
                     arena_printf(rewrite->arena, "%s /* %s */", value, word_text(constant)));
}

void drop_member_conditions(Rewrite *rewrite, const Word *brace) {
    Map names = {0};
    for (const Word *word = brace; word < brace->closer; word++) {
        bool is_conditional = word->directive != word || word_is(word + 1, "if ifdef ifndef elif else endif");
        if (!is_conditional || (word_is_declared(word) && !map_add(rewrite->arena, &names, word->atom)))
            return;
    }
    for (const Word *word = brace; word < brace->closer; word++)
        if (word->directive == word)
            rewrite_delete(rewrite, word, word->closer);
}

void drop_instance_name(Rewrite *rewrite, const Word *instance) {
    if (instance[-1].atom != A_RBRACE || instance[1].atom != A_SEMICOLON)
        return;
    EACH_WORD(word, rewrite) {
        if (word->atom != instance->atom || word[-1].atom == A_DOT)
            continue;
        if (word[-1].atom == A_RBRACE && word[1].atom == A_SEMICOLON)
            rewrite_bytes(rewrite, word[-1].end, word->end, "");
        else if (word[1].atom == A_DOT)
            rewrite_words(rewrite, word, word + 1, "");
    }
}
