#include "convert/plain_edits.h"

#include <stdlib.h>

static bool is_bound_by_host(const Word *name) {
    const Word *keyword = name - 2 - is_precision(name[-2].atom);
    return keyword->atom == A_UNIFORM || keyword->atom == A_ATTRIBUTE;
}

static void rename_taken_names(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    Map renamed = {0};
    EACH_WORD(name, rewrite) {
        if (!declares_later_builtin(name) || map_get(&renamed, name->atom))
            continue;
        const char *fresh = rewrite_fresh_name(rewrite, arena_printf(rewrite->arena, "%s_", word_text(name)));
        map_put(rewrite->arena, &renamed, name->atom, fresh);
        if (is_bound_by_host(name))
            diagnose(work->tasks, &rule_conversion_task, words_origin(rewrite, name, name),
                     "%s takes the name `%s` for itself, so the host program must now bind `%s`",
                     work->to->name, word_text(name), fresh);
    }
    EACH_WORD(word, rewrite)
    if (map_get(&renamed, word->atom))
        rewrite_word(rewrite, word, map_get(&renamed, word->atom));
}

// The size that `gl_FragData` must have: one past its highest literal index, or all that ES 3.00 promises.
static long draw_buffers(const Rewrite *rewrite) {
    long count = 1;
    EACH_WORD(word, rewrite) {
        if (word->atom != A_FRAG_DATA)
            continue;
        long index = word[2].kind == TOKEN_NUMBER ? strtol(word_text(word + 2), NULL, 0) : 3;
        count = index >= count && index < INT16_MAX ? index + 1 : count;
    }
    return count;
}

static void declare_outputs(Translation *work) {
    Rewrite *rewrite = work->rewrite;
    const char *precision = work->to->is_es ? "highp " : "";
    if (rewrite_find(rewrite, "gl_FragColor")) {
        const char *name = rewrite_fresh_name(rewrite, "fragColor");
        VEC_PUSH(rewrite->arena, &work->declarations,
                 arena_printf(rewrite->arena, "out %svec4 %s;", precision, name));
        rewrite_rename(rewrite, "gl_FragColor", name);
    }
    if (rewrite_find(rewrite, "gl_FragData")) {
        const char *name = rewrite_fresh_name(rewrite, "fragData");
        VEC_PUSH(rewrite->arena, &work->declarations,
                 arena_printf(rewrite->arena, "layout(location = 0) out %svec4 %s[%ld];", precision, name,
                              draw_buffers(rewrite)));
        rewrite_rename(rewrite, "gl_FragData", name);
    }
}

void replace_legacy_words(Translation *work) {
    static const char now_core[] =
        "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth GL_EXT_draw_buffers";
    Rewrite *rewrite = work->rewrite;
    if (work->version < 130)
        rename_taken_names(work);
    declare_outputs(work);
    EACH_WORD(word, rewrite) {
        const BuiltinFunction *builtin = builtin_function(word->atom);
        if (builtin && builtin->modern_name && !word_is_guarded_by(word, "__VERSION__"))
            rewrite_word(rewrite, word, builtin->modern_name);
        else if (word->atom == A_ATTRIBUTE || word->atom == A_VARYING)
            rewrite_word(rewrite, word,
                         word->atom == A_VARYING && work->stage == STAGE_VERTEX ? "out" : "in");
        else if (word_is(word, "gl_FragDepthEXT"))
            rewrite_word(rewrite, word, "gl_FragDepth");
        else if (word_starts_directive(word, A_EXTENSION) && word_is(word + 2, now_core))
            rewrite_delete(rewrite, word, word->closer);
        // The feature is always there now, but its macro is not.
        else if (word_is(word, now_core) && word[-1].atom != A_EXTENSION)
            rewrite_word(rewrite, word, "__VERSION__");
    }
}
