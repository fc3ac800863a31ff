#include "repairs/repairs.h"

void hoist_extension(Rewrite *rewrite, const Word *hash) {
    const Word *name = hash + 2;
    const Word *level = hash + 4;
    if (!starts_directive(hash, A_EXTENSION) || hash->closer != level || !word_is(level, "enable require"))
        return;
    const char *versions = word_is(name, EXTENSIONS_NOW_CORE) ? "< 300" : ">= 100";
    rewrite_words(rewrite, hash, level,
                  arena_printf(rewrite->arena, "#pragma extension([%s, __VERSION__ %s, %s])", word_text(name),
                               versions, word_text(level)));
}

// A pragma macro holds for the whole program, whatever the conditions around it.
static bool is_fixed_alias(const Rewrite *rewrite, Atom name) {
    const Part *defined_in = NULL;
    EACH_MENTION (word, rewrite, name) {
        if (!is_defined_macro(word))
            continue;
        if (word->directive->closer != word + 1 || word->guard || word->part == defined_in)
            return false;
        defined_in = word->part;
    }
    return true;
}

void expose_alias(Rewrite *rewrite, Atom name) {
    if (!is_fixed_alias(rewrite, name))
        return;
    EACH_MENTION (word, rewrite, name)
        if (is_defined_macro(word))
            rewrite_word(rewrite, word - 1, "pragma define");
}
