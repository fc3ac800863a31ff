// The uniforms that a cocos2d-x program left to its host, as properties of the same names.
#include "convert/steps.h"

#include "rewrite/manifest_edits.h"

// The start of the largest bracketed expression or call around the word, short of one that is divided by.
static const Word *operand_start(const Word *word) {
    while (!word_is(word - 1, "/ /=") && word->enclosing && word->enclosing->atom == A_LPAREN) {
        bool is_call = word->enclosing[-1].kind == TOKEN_WORD;
        word = word->enclosing - is_call;
    }
    return word;
}

// Whether the shader divides by the name, directly or through as many variables as `hops`.
static bool is_divisor(const Rewrite *rewrite, Atom name, size_t hops) {
    EACH_MENTION (word, rewrite, name) {
        if (word[-1].atom == A_DOT)
            continue;
        const Word *operand = operand_start(word);
        bool sets_variable = operand[-1].atom == A_ASSIGN && operand[-2].type;
        if (word_is(operand - 1, "/ /=") ||
            (hops && sets_variable && is_divisor(rewrite, operand[-2].atom, hops - 1)))
            return true;
    }
    return false;
}

// The numbers of `= 0.5` or `= vec2(1.0, 2.0)`, as YAML; NULL for anything else.
static const char *initial_value(Arena *arena, const Word *name, Type type) {
    if (name[1].atom != A_ASSIGN || !type_is_numeric(type))
        return NULL;
    double numbers[MOST_COMPONENTS] = {0};
    size_t count = 0;
    for (const Word *word = name + 2; word->depth || !word_is(word, "; ,"); word++) {
        bool is_number = word->kind == TOKEN_NUMBER || word_is(word, "true false");
        if (is_number && count < MOST_COMPONENTS)
            numbers[count++] = word->atom == A_TRUE ? 1 : signed_number(word);
        else if (!word_is_type(word) && !word_is(word, "( ) , -"))
            return NULL;
    }
    if (count == 1 && type.columns == 1)
        return manifest_default(arena, type, numbers[0]);
    return count == type_components(type) ? manifest_numbers(arena, numbers, count) : NULL;
}

static const char *property_for(Conversion *work, const Word *name) {
    Arena *arena = work->rewrite->arena;
    Type type = type_named(name->type->atom);
    const char *value = initial_value(arena, name, type);
    if (!value) {
        leave_task(work, word_text(name), "a script set `%s`; set it in the material, or with `setProperty`",
                   word_text(name));
        value = manifest_default(arena, type, is_divisor(work->rewrite, name->atom, 1) ? 1 : 0);
    }
    return arena_printf(arena, "%s: { value: %s }", word_text(name), value);
}

void list_uniforms_as_properties(Conversion *work) {
    Rewrite *rewrite = work->rewrite;
    Strings entries = {0};
    Map listed = {0};
    EACH_WORD (name, rewrite)
        if (is_declared_as(name, A_UNIFORM) && !word_is(name, "cc_spriteTexture") &&
            map_add(rewrite->arena, &listed, name->atom))
            VEC_PUSH(rewrite->arena, &entries, property_for(work, name));
    VEC_EACH (const Pass, pass, &rewrite->effect->passes)
        manifest_add_properties(rewrite, pass, &entries);
}
