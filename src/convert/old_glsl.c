// GLSL that only ever had to build as ES 1.00.
#include "convert/conversion.h"

#include "rules/repair_edits.h"

void return_results(Conversion *work, Rewrite *rewrite) {
    (void)work;
    return_stage_result(rewrite, STAGE_VERTEX);
    return_stage_result(rewrite, STAGE_FRAGMENT);
}

bool declares_later_builtin(const Word *word) {
    static const char keywords[] =
        "active buffer case centroid coherent common filter flat layout noperspective partition patch "
        "precise "
        "readonly resource restrict sample sampler shared smooth subroutine uint writeonly";
    if (!word_is_declared(word))
        return false;
    const BuiltinFunction *builtin = builtin_function(word->atom);
    bool hides_function = builtin && builtin->in_es300 && !builtin->in_es100 && !builtin->es100_extension &&
                          (!word->depth || word->atom == A_TEXTURE);
    return word_is(word, keywords) || (hides_function && !word_is_guarded_by(word, "__VERSION__"));
}

void rename_new_keywords(Conversion *work, Rewrite *rewrite) {
    Map renamed = {0};
    EACH_WORD(word, rewrite)
    if (declares_later_builtin(word) && map_add(work->arena, &renamed, word->atom))
        rename_declared(rewrite, word->atom);
}

// The importer rewrites `texture` back for WebGL1, but only for a plain sampler name, and never to an `EXT`.
static void modernise_call(Conversion *work, Rewrite *rewrite, const Word *call, Map *aliased) {
    const BuiltinFunction *builtin = builtin_function(call->atom);
    if (!builtin || !builtin->modern_name || call[1].atom != A_LPAREN ||
        word_is_guarded_by(call, "__VERSION__"))
        return;
    if (!builtin->es100_extension && !call->directive && call[2].kind == TOKEN_WORD &&
        word_is(call + 3, ", ["))
        rewrite_word(rewrite, call, builtin->modern_name);
    else if (part_find(call->part, word_text(call))[-1].atom != A_DEFINE &&
             map_add(work->arena, aliased, hash_mix(call->atom, (uintptr_t)call->part)))
        rewrite_lines_on_top(rewrite, call->part,
                             arena_printf(work->arena, "#if __VERSION__ >= 300\n  #define %s %s\n#endif",
                                          word_text(call), builtin->modern_name));
}

static void modernise_interface(Rewrite *rewrite, const Word *keyword) {
    bool is_vertex = part_is_in(keyword->part, STAGE_VERTEX);
    if (keyword->atom == A_VARYING && is_vertex == part_is_in(keyword->part, STAGE_FRAGMENT))
        return;
    const char *modern = keyword->atom == A_VARYING && is_vertex ? "out " : "in ";
    const Word *type = keyword + 1 + is_precision(keyword[1].atom);
    const Word *end = word_next(keyword, A_SEMICOLON);
    bool has_comment =
        memchr(rewrite->source->text + keyword->end, '/', keyword[1].start - keyword->end) != NULL;
    rewrite_bytes(rewrite, keyword->start, has_comment ? keyword->end : keyword[1].start, modern);
    for (const Word *word = type; end && word < end; word++)
        if (word->atom == A_COMMA && !word->depth)
            rewrite_word(rewrite, word,
                         arena_printf(rewrite->arena, "; %s%s%s", modern,
                                      words_code(rewrite, keyword + 1, type),
                                      word[1].start > word->end ? "" : " "));
}

static const char *extension_for(const Word *word) {
    const BuiltinFunction *builtin = word[1].atom == A_LPAREN ? builtin_function(word->atom) : NULL;
    return builtin && !word_is_guarded_by(word, "__VERSION__") ? builtin->es100_extension : NULL;
}

void modernise_glsl(Conversion *work, Rewrite *rewrite) {
    Map added = {0};
    EACH_WORD(word, rewrite) {
        if (word->kind == TOKEN_WORD)
            modernise_call(work, rewrite, word, &added);
        if ((word->atom == A_VARYING || word->atom == A_ATTRIBUTE) && word_is_at_file_scope(word) &&
            !word_is_guarded_by(word, "__VERSION__"))
            modernise_interface(rewrite, word);
        hoist_extension(rewrite, word);
        if (word_starts_directive(word, A_VERSION))
            rewrite_delete(rewrite, word, word->closer);
        // Desktop drivers asked for no extension.
        const char *extension = work->from == ERA_COCOS2DX ? extension_for(word) : NULL;
        if (extension && !part_find(word->part, extension) &&
            map_add(work->arena, &added, hash_string(extension)))
            rewrite_lines_before(
                rewrite, word->part->first,
                arena_printf(work->arena, "#pragma extension([%s, __VERSION__ < 300])", extension));
        const char *number = word->kind == TOKEN_NUMBER ? word_text(word) : "";
        if (strchr(number, '.') && strchr("fF", number[strlen(number) - 1]))
            rewrite_bytes(rewrite, word->end - 1, word->end, "");
    }
}

// The importer sees only the first name of `float a, b;`.
void split_block_members(Conversion *work, Rewrite *rewrite) {
    const Word *first = NULL;
    EACH_WORD(word, rewrite) {
        if (!uniform_block_around(word))
            continue;
        if (word_is(word - 1, "{ ;"))
            first = word;
        if (word->atom == A_COMMA && first)
            rewrite_word(rewrite, word,
                         arena_printf(work->arena, "; %s%s",
                                      words_code(rewrite, first, first + is_precision(first->atom)),
                                      word[1].start > word->end ? "" : " "));
    }
}
