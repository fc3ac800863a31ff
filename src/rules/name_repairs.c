#include "rules/repair_edits.h"

#include "rules/manifest_edits.h"

static bool is_uniform(const Word *name) {
    const Word *before = name - 2 - is_precision(name[-2].atom);
    return before->atom == A_UNIFORM || uniform_block_around(name);
}

void rename_declared(Rewrite *rewrite, Atom name) {
    const Word *declared = NULL;
    const Word *uniform = NULL;
    bool is_function = false;
    EACH_WORD(word, rewrite) {
        bool is_listed = word[-1].atom == A_COMMA && word_is_declared(word - 2) && word_is(word + 1, "; , =");
        if (word->atom != name || !(word_is_declared(word) || is_listed || word[-1].atom == A_STRUCT))
            continue;
        declared = word;
        is_function |= word[1].atom == A_LPAREN || word[-1].atom == A_STRUCT;
        uniform = !uniform && !is_listed && is_uniform(word) ? word : uniform;
    }
    if (!declared)
        return;
    const char *fresh = rewrite_fresh_name(
        rewrite, name == A_TEXTURE && !is_function ? "mainTexture"
                                                   : arena_printf(rewrite->arena, "%s_", atom_text(name)));
    EACH_WORD(word, rewrite) {
        // A variable's name before a bracket is the built-in function, and before a type the keyword.
        bool is_built_in =
            !is_function && !word->directive && (word[1].atom == A_LPAREN || word[1].kind == TOKEN_WORD);
        if (word->atom == name && word->kind == TOKEN_WORD && !is_built_in &&
            !(word->directive && word[1].atom == A_LPAREN && !is_function))
            rewrite_word(rewrite, word, fresh);
    }
    if (uniform && rewrite->effect)
        manifest_retarget(rewrite, uniform, fresh, "",
                          manifest_default(rewrite->arena, type_named(uniform[-1].atom), 0));
}

void hoist_extension(Rewrite *rewrite, const Word *hash) {
    if (!word_starts_directive(hash, A_EXTENSION) || hash->closer != hash + 4 ||
        !word_is(hash + 4, "enable require"))
        return;
    bool is_core_later = word_is(
        hash + 2,
        "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers");
    rewrite_words(rewrite, hash, hash->closer,
                  arena_printf(rewrite->arena, "#pragma extension([%s, __VERSION__ %s, %s])",
                               word_text(hash + 2), is_core_later ? "< 300" : ">= 100", word_text(hash + 4)));
}

void expose_alias(Rewrite *rewrite, Atom name) {
    const Word *definition = NULL;
    EACH_WORD(word, rewrite) {
        if (!word_starts_directive(word, A_DEFINE) || word[2].atom != name)
            continue;
        if (word->closer != word + 3 || word->guard || (definition && definition->part == word->part))
            return;
        definition = word;
    }
    EACH_WORD(word, rewrite)
    if (word_starts_directive(word, A_DEFINE) && word[2].atom == name)
        rewrite_word(rewrite, word + 1, "pragma define");
}
