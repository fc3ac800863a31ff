// The uniforms that a cocos2d-x program left to its host, as properties of the same names.
#include "convert/conversion.h"

#include "rules/manifest_edits.h"

#include <stdlib.h>

// Whether the name is in the right operand of a division, directly or through the variable that it sets.
static bool is_divisor(const Rewrite *rewrite, Atom name, size_t hops) {
    EACH_WORD(word, rewrite) {
        if (word->atom != name || word[-1].atom == A_DOT)
            continue;
        const Word *operand = word;
        for (; operand->enclosing && operand->enclosing->atom == A_LPAREN && !word_is(operand - 1, "/ /=");)
            operand = operand->enclosing - (operand->enclosing[-1].kind == TOKEN_WORD);
        if (word_is(operand - 1, "/ /="))
            return true;
        if (hops && operand[-1].atom == A_ASSIGN && word_is_declared(operand - 2) &&
            is_divisor(rewrite, operand[-2].atom, hops - 1))
            return true;
    }
    return false;
}

// The numbers of `= 0.5` or `= vec2(1.0, 2.0)`, as YAML; NULL for anything else.
static const char *initial_value(const Rewrite *rewrite, const Word *name, Type type) {
    Strings numbers = {0};
    for (const Word *word = name + 2;
         name[1].atom == A_ASSIGN && word->part && (word->depth || !word_is(word, "; ,")); word++) {
        if (word->kind == TOKEN_NUMBER || word_is(word, "true false"))
            VEC_PUSH(rewrite->arena, &numbers,
                     arena_printf(rewrite->arena, "%.9g",
                                  word->atom == A_TRUE
                                      ? 1
                                      : strtod(word_text(word), NULL) * (word[-1].atom == A_MINUS ? -1 : 1)));
        else if (!word_is_type(word) && !word_is(word, "( ) , -"))
            return NULL;
    }
    for (const char *only = numbers.count == 1 && type.columns == 1 ? numbers.items[0] : NULL;
         only && numbers.count < type.rows;)
        VEC_PUSH(rewrite->arena, &numbers, only);
    if (numbers.count != type_components(type))
        return NULL;
    return arena_printf(rewrite->arena, numbers.count == 1 ? "%s" : "[%s]",
                        text_join(rewrite->arena, &numbers, ", "));
}

static const char *property_for(Conversion *work, const Rewrite *rewrite, const Word *name, Type type) {
    const char *value = type_is_numeric(type) ? initial_value(rewrite, name, type) : NULL;
    if (!value)
        leave_task(work, word_text(name), "a script set `%s`; set it in the material, or with `setProperty`",
                   word_text(name));
    return arena_printf(work->arena, "%s: { value: %s }", word_text(name),
                        value ? value
                              : manifest_default(work->arena, type, is_divisor(rewrite, name->atom, 1)));
}

void list_uniforms_as_properties(Conversion *work, Rewrite *rewrite) {
    Strings entries = {0};
    Map listed = {0};
    EACH_WORD(keyword, rewrite) {
        if (keyword->atom != A_UNIFORM || !word_is_at_file_scope(keyword))
            continue;
        const Word *type = keyword + 1 + is_precision(keyword[1].atom);
        for (const Word *name = type + 1; word_is_type(type) && name->part && name->atom != A_SEMICOLON;
             name++)
            if (!name->depth && (name == type + 1 || name[-1].atom == A_COMMA) &&
                !is_engine_name(word_text(name)) && map_add(work->arena, &listed, name->atom))
                VEC_PUSH(work->arena, &entries, property_for(work, rewrite, name, type_named(type->atom)));
    }
    VEC_EACH (const Pass, pass, &rewrite->effect->passes)
        manifest_add_properties(rewrite, pass, &entries);
}
