// The fog, shadow and lighting functions of the engine's chunks, as they were before Creator 3.6.
#include "convert/steps.h"

// Until 3.1 one chunk served both stages, and the fog factor was the effect's own varying.
static void split_fog_chunk(Conversion *work, const Word *include) {
    bool is_vertex = part_is_in(include->part, STAGE_VERTEX);
    rewrite_include(work->rewrite, include, is_vertex ? "cc-fog-vs" : "cc-fog-fs");
    leave_task(work, is_vertex ? "legacy/fog-vs" : "legacy/fog-fs",
               "the fog chunks now pass the factor themselves: `CC_TRANSFER_FOG` returns nothing, and "
               "`CC_APPLY_FOG` changes its colour in place");
}

// The `name` of the statement `name = call(...);`, or NULL.
static const Word *assigned_name(const Word *call) {
    const Word *close = call_end(call);
    bool is_whole_value = close && call[-1].atom == A_ASSIGN && close[1].atom == A_SEMICOLON;
    return is_whole_value && call[-3].atom != A_DOT && !call[-2].type ? call - 2 : NULL;
}

// `factor = CC_TRANSFER_FOG(position);` and `colour = CC_APPLY_FOG(colour, factor);` gave values then.
static void drop_fog_results(Rewrite *rewrite) {
    EACH_MENTION (call, rewrite, atom_of("CC_TRANSFER_FOG"))
        if (assigned_name(call))
            rewrite_bytes(rewrite, call[-2].start, call->start, "");
    EACH_MENTION (call, rewrite, atom_of("CC_APPLY_FOG")) {
        const Word *colour = assigned_name(call);
        if (colour && call[2].atom == colour->atom && call[3].atom == A_COMMA)
            rewrite_words(rewrite, colour, call[1].closer,
                          arena_printf(rewrite->arena, "CC_APPLY_FOG(%s)", word_text(colour)));
    }
}

void update_deprecated_names(Conversion *work) {
    Rewrite *rewrite = work->rewrite;
    const Word *sample = rewrite_find(rewrite, "CCSampleTexture");
    if (sample && !sample->type)
        rewrite_rename(rewrite, "CCSampleTexture", "CCSampleWithAlphaSeparated");
    rewrite_rename(rewrite, "CCPassShadowParams", "CC_TRANSFER_SHADOW");
    EACH_WORD (word, rewrite)
        if (word->kind == TOKEN_HEADER && word_is(word, "cc-fog") && rewrite->effect)
            split_fog_chunk(work, word);
    drop_fog_results(rewrite);
}

// Until 3.1 one function chose between the base and the additive pass, and found the shadow position itself.
void restore_standard_shading(Conversion *work) {
    Rewrite *rewrite = work->rewrite;
    bool has_shadows = rewrite_find(rewrite, "CC_TRANSFER_SHADOW") != NULL;
    const char *position = has_shadows ? "CC_SHADOW_POSITION" : "vec4(0.0)";
    const char *function =
        arena_printf(rewrite->arena,
                     "%svec4 CCStandardShading (StandardSurface s) {\n"
                     "  #if CC_FORWARD_ADD\n"
                     "    return CCStandardShadingAdditive(s, %s);\n"
                     "  #else\n"
                     "    return CCStandardShadingBase(s, %s);\n"
                     "  #endif\n"
                     "}",
                     has_shadows ? "#include <legacy/shadow-map-fs>\n" : "", position, position);
    EACH_WORD (include, rewrite) {
        if (include->kind != TOKEN_HEADER || !word_is(include, "legacy/shading-standard"))
            continue;
        const Word *first = part_find(rewrite, include->part, "CCStandardShading");
        if (first && !first->type)
            rewrite_lines_after(rewrite, include, function);
    }
}

static const char *if_receiving(const Rewrite *rewrite, const char *line) {
    return arena_printf(rewrite->arena, "#if CC_RECEIVE_SHADOW\n  %s\n#endif", line);
}

// Returns whether the part has a function that fills a surface.
static bool receive_shadow_bias(Rewrite *rewrite, const Part *part) {
    EACH_WORD_IN (type, part) {
        if (type[-1].atom != A_OUT || !word_is(type, "StandardSurface") || !type->enclosing)
            continue;
        const Word *function = type->enclosing - 1;
        const Word *body = function_body(function);
        if (!body)
            continue;
        const char *varying = if_receiving(rewrite, "in mediump vec2 v_shadowBias;");
        const char *statement =
            arena_printf(rewrite->arena, "%s.shadowBias = v_shadowBias;", word_text(type + 1));
        rewrite_lines_before(rewrite, function - 1, arena_printf(rewrite->arena, "%s\n", varying));
        rewrite_lines_inside(rewrite, body, if_receiving(rewrite, statement));
        return true;
    }
    return false;
}

static void send_shadow_bias(Rewrite *rewrite, const Part *part) {
    const Word *call = part_find(rewrite, part, "CC_TRANSFER_SHADOW");
    const Word *end = call && call->depth && !call->directive ? word_next(call, A_SEMICOLON) : NULL;
    if (!end)
        return;
    rewrite_lines_on_top(rewrite, part, if_receiving(rewrite, "out mediump vec2 v_shadowBias;"));
    rewrite_lines_after(rewrite, end, if_receiving(rewrite, "v_shadowBias = CCGetShadowBias();"));
}

void pass_shadow_bias(Conversion *work) {
    Rewrite *rewrite = work->rewrite;
    if (rewrite_find(rewrite, "v_shadowBias shadowBias") || !rewrite_find(rewrite, "CC_TRANSFER_SHADOW"))
        return;
    bool is_received = false;
    VEC_EACH (const Part, part, &rewrite->parts)
        is_received |= receive_shadow_bias(rewrite, part);
    if (!is_received) {
        leave_task(work, "CC_TRANSFER_SHADOW",
                   "shadow functions now take a bias: pass `CCGetShadowBias()` to the fragment stage in a "
                   "`v_shadowBias`");
        return;
    }
    VEC_EACH (const Part, part, &rewrite->parts)
        send_shadow_bias(rewrite, part);
}
