// Today's chunks declare some things that old effects declared themselves, and no longer bring in others.
#include "convert/conversion.h"

#include "rules/repair_edits.h"

static const struct {
    const char *names, *chunk;
} homes[] = {
    {"CC_HANDLE_RT_SAMPLE_FLIP CC_HANDLE_GET_CLIP_FLIP PI PI2 HALF_PI INV_PI EPSILON LOG2 saturate",
     "common/common-define"},
    {"SRGBToLinear LinearToSRGB", "common/color/gamma"},
    {"a_matWorld0 a_localShadowBiasAndProbeId", "legacy/decode-base"},
    {"CCSampleWithAlphaSeparated", "builtin/internal/embedded-alpha"},
    {"cc_time cc_cameraPos cc_matView cc_matProj cc_matViewProj cc_screenSize cc_mainLitDir cc_mainLitColor "
     "CC_HANDLE_RT_SAMPLE_FLIP",
     "builtin/uniforms/cc-global"},
    {"cc_matLightView cc_matLightViewProj cc_shadowNFLSInfo cc_shadowLPNNInfo cc_shadowWHPBInfo",
     "builtin/uniforms/cc-shadow"},
};

static const Part *part_of_stage(const Rewrite *rewrite, const Expansion *stage) {
    return stage && stage->expanded ? rewrite_part_referred(rewrite, stage->reference) : NULL;
}

// Whether the expanded stage uses one of the names and declares it nowhere.
static bool lacks(const Expansion *stage, const char *names) {
    Arena scratch = {0};
    Strings each = text_split(&scratch, names, ' ');
    bool is_lacking = false;
    VEC_EACH (const char *, name, &each) {
        Atom atom = atom_of(*name);
        size_t first = span_find(stage->code, 0, atom);
        const Token *before = span_at(stage->code, first - 1);
        // Only attributes are used by one engine chunk and declared by another that it does not include.
        bool counts = first < stage->code.count &&
                      (text_starts_with(*name, "a_") ? stage->stage == STAGE_VERTEX
                                                     : !stage->code.items[first].origin.source->is_engine);
        is_lacking |= counts && !text_in_list(token_text(before), "define ifndef ifdef undef . ,") &&
                      type_named(before->atom).base == TYPE_UNKNOWN;
    }
    arena_release(&scratch);
    return is_lacking;
}

#define EACH_STAGE(expansion, rewrite)                                                                       \
    VEC_EACH (Program *const, program, &(rewrite)->effect->programs)                                         \
        for (Expansion *const *(expansion) = (*program)->stages;                                             \
             (expansion) < (*program)->stages + STAGE_COUNT; (expansion)++)

void include_what_moved_out(Conversion *work, Rewrite *rewrite) {
    Map added = {0};
    EACH_STAGE(stage, rewrite) {
        const Part *part = part_of_stage(rewrite, *stage);
        for (size_t i = 0; part && i < COUNT_OF(homes); i++)
            if (lacks(*stage, homes[i].names) && map_add(work->arena, &added, hash_mix(i, (uintptr_t)part)))
                rewrite_lines_on_top(rewrite, part,
                                     arena_printf(work->arena, "#include <%s>", homes[i].chunk));
    }
}

static const Word *own_word(const Rewrite *rewrite, const Token *token) {
    return token->origin.source == rewrite->source ? word_at(rewrite, token->origin.offset) : NULL;
}

static void drop_repeated_attributes(Rewrite *rewrite, const Expansion *stage) {
    VEC_EACH (const Declaration, engines, &stage->declarations) {
        if (engines->kind != RESOURCE_ATTRIBUTE && engines->kind != RESOURCE_VARYING)
            continue;
        VEC_EACH (const Declaration, own, &stage->declarations) {
            if (own->variable.name->atom != engines->variable.name->atom ||
                !engines->variable.name->origin.source->is_engine ||
                !type_equal(own->variable.type, engines->variable.type))
                continue;
            const Word *first = own_word(rewrite, &stage->code.items[own->layout]);
            const Word *name = own_word(rewrite, own->variable.name);
            if (first && name && name[1].atom == A_SEMICOLON)
                rewrite_delete(rewrite, first, name + 1);
        }
    }
}

static const char *macro_body(Arena *arena, TokenSpan line) {
    return span_text(arena, span_slice(line, 3, line.count));
}

// The user's own constant, where the engine now has a macro of that name, gets another name.
static void rename_shadowed_constants(Rewrite *rewrite, const Expansion *stage, Map *renamed) {
    VEC_EACH (const TokenSpan, line, &stage->directives) {
        const Token *name = span_at(*line, 2);
        if (span_atom(*line, 1) != A_DEFINE || !name->origin.source || !name->origin.source->is_engine ||
            text_starts_with(token_text(name), "CC_") || !map_get(&rewrite->spelt, name->atom))
            continue;
        bool clashes = false;
        EACH_WORD(word, rewrite) {
            bool is_macro = word[-1].atom == A_DEFINE && word->directive == word - 2 &&
                            !word_is_guarded_by(word, token_text(name));
            clashes |= word->atom == name->atom && part_is_in(word->part, stage->stage) &&
                       (word_is_declared(word) ||
                        (is_macro && !text_equal(words_code(rewrite, word + 1, word->directive->closer),
                                                 macro_body(rewrite->arena, *line))));
        }
        if (!clashes || !map_add(rewrite->arena, renamed, name->atom))
            continue;
        const char *fresh =
            rewrite_fresh_name(rewrite, arena_printf(rewrite->arena, "OWN_%s", token_text(name)));
        VEC_EACH (const Part, part, &rewrite->parts) {
            const Word *first = part_find(part, token_text(name));
            bool is_own = first && (first[-1].atom == A_DEFINE || word_is_declared(first));
            for (const Word *word = first; is_own && word < part->end; word++)
                if (word->atom == name->atom)
                    rewrite_word(rewrite, word, fresh);
        }
    }
}

// So does a function that the engine now defines with the same parameters.
static void rename_repeated_functions(Rewrite *rewrite, const Expansion *stage, Map *renamed) {
    VEC_EACH (const FunctionRange, engines, &stage->functions) {
        if (!stage->code.items[engines->start].origin.source->is_engine)
            continue;
        VEC_EACH (const FunctionRange, own, &stage->functions)
            if (own->name == engines->name &&
                stage->code.items[own->start].origin.source == rewrite->source &&
                own->parameters_end - own->start == engines->parameters_end - engines->start &&
                map_add(rewrite->arena, renamed, own->name))
                rename_declared(rewrite, own->name);
    }
}

// The old importer applied a `#define` to the chunks above it too.
static void hoist_late_settings(Rewrite *rewrite, const Expansion *stage) {
    VEC_EACH (const TokenSpan, line, &stage->directives) {
        const Token *name = span_at(*line, 2);
        if (span_atom(*line, 1) != A_DEFINE || name->origin.source != rewrite->source ||
            !text_starts_with(token_text(name), "CC_"))
            continue;
        size_t first = span_find(stage->code, 0, name->atom);
        if (stage->code.items[first].origin.source->is_engine && span_atom(stage->code, first - 1) == A_IF)
            expose_alias(rewrite, name->atom);
    }
}

void yield_to_engine(Conversion *work, Rewrite *rewrite) {
    (void)work;
    Map renamed = {0};
    EACH_STAGE(stage, rewrite) {
        if (!*stage || !(*stage)->expanded)
            continue;
        drop_repeated_attributes(rewrite, *stage);
        hoist_late_settings(rewrite, *stage);
        rename_shadowed_constants(rewrite, *stage, &renamed);
        rename_repeated_functions(rewrite, *stage, &renamed);
    }
}
