// What changed between Creator 3D 1.0 and Creator 3.6.
#include "convert/conversion.h"

#include "rules/chunk_moves.h"
#include "rules/manifest_edits.h"

// The importer would take two spellings for two chunks, so a name stays while a chunk of the user's has it.
static Map names_in_own_chunks(const Rewrite *rewrite) {
    Map names = {0};
    for (size_t i = 0; rewrite->effect && i < rewrite->effect->chunk_sources.count; i++) {
        const Source *source = rewrite->effect->chunk_sources.items[i];
        if (source->is_engine)
            continue;
        const Rewrite *chunk = rewrite_of_code(rewrite->arena, source);
        EACH_WORD(word, chunk)
        if (word->kind == TOKEN_HEADER && !word_is(word, "common cc-skinning") &&
            engine_could_supply(word_text(word)))
            map_add(rewrite->arena, &names, word->atom);
    }
    return names;
}

static void move_stage_chunks(Conversion *work, Rewrite *rewrite, const Pass *pass) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const YamlNode *reference = yaml_get(pass->node, stage_key(stage));
        if (!yaml_is(reference, YAML_STRING))
            continue;
        size_t length = strcspn(reference->text, ":");
        Word name = {.atom = atom_intern(reference->text, length), .kind = TOKEN_HEADER};
        const char *path = chunk_moved_to(work->arena, word_text(&name));
        if (path && includes_engine_chunk(rewrite, &work->surroundings.search, work->folder, &name))
            manifest_replace(rewrite, reference,
                             arena_printf(work->arena, "%s%s", path, reference->text + length));
    }
}

void move_chunks(Conversion *work, Rewrite *rewrite) {
    Map kept = names_in_own_chunks(rewrite);
    EACH_WORD(word, rewrite) {
        if (word->kind != TOKEN_HEADER)
            continue;
        const char *name = included_name(work->arena, word);
        const char *path = NULL;
        if (includes_engine_chunk(rewrite, &work->surroundings.search, work->folder, word) &&
            !map_get(&kept, word->atom))
            path = chunk_moved_to(work->arena, name);
        if (path || text_ends_with(word_text(word), ".inc"))
            rewrite_bytes(rewrite, word->start + 1, word->end - 1, path ? path : name);
    }
    for (size_t i = 0; rewrite->effect && i < rewrite->effect->passes.count; i++)
        move_stage_chunks(work, rewrite, &rewrite->effect->passes.items[i]);
}

void migrate_macro_tags(Conversion *work, Rewrite *rewrite) {
    (void)work;
    EACH_WORD(word, rewrite)
    if (is_macro_tag(word))
        rewrite_word(rewrite, word + 2, "define-meta");
}

// A pragma macro is expanded above its definition, in dead branches, and for any word that ends in its name.
static bool would_capture_more(const Rewrite *rewrite, const Word *name) {
    const char *text = word_text(name);
    EACH_WORD(word, rewrite) {
        bool is_redefined = word != name && word->atom == name->atom && word->part == name->part &&
                            (word_is(word - 1, "define undef ifdef ifndef") || word_is_declared(word));
        if (is_redefined ||
            (word->atom != name->atom && word[1].atom == A_LPAREN && text_ends_with(word_text(word), text)))
            return true;
    }
    for (size_t i = 0; rewrite->effect && i < rewrite->effect->chunk_sources.count; i++)
        if (strstr(rewrite->effect->chunk_sources.items[i]->text, arena_printf(rewrite->arena, "%s(", text)))
            return true;
    return false;
}

void migrate_function_macros(Conversion *work, Rewrite *rewrite) {
    (void)work;
    EACH_WORD(hash, rewrite) {
        if (!word_starts_directive(hash, A_DEFINE) || hash[3].atom != A_LPAREN ||
            hash[3].start != hash[2].end)
            continue;
        bool needs_importer = false;
        for (const Word *word = hash + 1; word <= hash->closer; word++)
            needs_importer |= word->atom == A_HASH || word->atom == A_PASTE;
        if (needs_importer || !would_capture_more(rewrite, hash + 2))
            rewrite_word(rewrite, hash + 1, "pragma define");
    }
}

void update_bindings(Conversion *work, Rewrite *rewrite) {
    EACH_WORD(name, rewrite) {
        const Word *keyword = name - 2 - is_precision(name[-2].atom);
        if (!word_is_declared(name) || keyword->atom != A_UNIFORM ||
            type_named(name[-1].atom).base != TYPE_OPAQUE)
            continue;
        const Word *layout = layout_before_word(keyword);
        if (word_is(name, "cc_spriteTexture")) {
            const char *text =
                arena_printf(work->arena, "layout(set = 2, binding = %d) ", sprite_texture_binding(work));
            rewrite_bytes(rewrite, (layout ? layout : keyword)->start, keyword->start, text);
        } else if (is_engine_name(word_text(name))) {
            leave_task(
                work, word_text(name),
                "the old pipeline supplied `%s`; check that yours binds a texture under that name and number",
                word_text(name));
        } else if (layout) {
            // The importer numbers a material's samplers itself.
            rewrite_bytes(rewrite, layout->start, keyword->start, "");
        }
    }
}

// Until 3.1 one chunk served both stages, and the fog factor was the effect's own varying.
static void split_fog_chunk(Conversion *work, Rewrite *rewrite, const Word *include) {
    bool is_vertex = part_is_in(include->part, STAGE_VERTEX);
    rewrite_bytes(rewrite, include->start + 1, include->end - 1, is_vertex ? "cc-fog-vs" : "cc-fog-fs");
    leave_task(work, is_vertex ? "legacy/fog-vs" : "legacy/fog-fs",
               "the fog chunks now pass the factor themselves: `CC_TRANSFER_FOG` returns nothing, and "
               "`CC_APPLY_FOG` changes its colour in place");
}

void update_deprecated_names(Conversion *work, Rewrite *rewrite) {
    EACH_WORD(word, rewrite) {
        if (word_is(word, "CCSampleTexture") && !word_is_declared(part_find(word->part, "CCSampleTexture")))
            rewrite_word(rewrite, word, "CCSampleWithAlphaSeparated");
        if (word_is(word, "CCPassShadowParams"))
            rewrite_word(rewrite, word, "CC_TRANSFER_SHADOW");
        if (word->kind == TOKEN_HEADER && word_is(word, "cc-fog") && rewrite->effect)
            split_fog_chunk(work, rewrite, word);
        // `x = CC_APPLY_FOG(x, factor);` and `factor = CC_TRANSFER_FOG(p);` were expressions then.
        const Word *close = word[1].atom == A_LPAREN ? word[1].closer : NULL;
        if (!close || word[-1].atom != A_ASSIGN || close[1].atom != A_SEMICOLON || word[-3].atom == A_DOT ||
            word_is_declared(word - 2))
            continue;
        if (word_is(word, "CC_TRANSFER_FOG"))
            rewrite_bytes(rewrite, word[-2].start, word->start, "");
        if (word_is(word, "CC_APPLY_FOG") && word[2].atom == word[-2].atom && word[3].atom == A_COMMA)
            rewrite_words(rewrite, word - 2, close,
                          arena_printf(work->arena, "CC_APPLY_FOG(%s)", word_text(word + 2)));
    }
}

// Until 3.1 one function chose between the base and the additive pass, and found the shadow position itself.
void restore_standard_shading(Conversion *work, Rewrite *rewrite) {
    bool has_shadows = rewrite_find(rewrite, "CC_TRANSFER_SHADOW") != NULL;
    const char *position = has_shadows ? "CC_SHADOW_POSITION" : "vec4(0.0)";
    EACH_WORD(word, rewrite) {
        const Word *call = word->kind == TOKEN_HEADER && word_is(word, "legacy/shading-standard")
                               ? part_find(word->part, "CCStandardShading")
                               : NULL;
        if (!call || word_is_declared(call))
            continue;
        rewrite_lines_after(
            rewrite, word,
            arena_printf(work->arena,
                         "%svec4 CCStandardShading (StandardSurface s) {\n"
                         "  #if CC_FORWARD_ADD\n    return CCStandardShadingAdditive(s, %s);\n"
                         "  #else\n    return CCStandardShadingBase(s, %s);\n  #endif\n}",
                         has_shadows ? "#include <legacy/shadow-map-fs>\n" : "", position, position));
    }
}

static const Word *entry_statement_end(const Part *part, const char *name) {
    const Word *word = part_find(part, name);
    return word && !word->directive && word->depth ? word_next(word, A_SEMICOLON) : NULL;
}

// Returns whether the part fills a surface.
static bool receive_shadow_bias(Conversion *work, Rewrite *rewrite, const Part *part) {
    EACH_WORD_IN(word, part) {
        if (!word_is(word, "StandardSurface") || word[-1].atom != A_OUT || !word->enclosing ||
            !function_body(word->enclosing - 1))
            continue;
        rewrite_lines_before(rewrite, word->enclosing - 2,
                             "#if CC_RECEIVE_SHADOW\n  in mediump vec2 v_shadowBias;\n#endif\n");
        rewrite_lines_inside(rewrite, function_body(word->enclosing - 1),
                             arena_printf(work->arena,
                                          "#if CC_RECEIVE_SHADOW\n  %s.shadowBias = v_shadowBias;\n#endif",
                                          word_text(word + 1)));
        return true;
    }
    return false;
}

void pass_shadow_bias(Conversion *work, Rewrite *rewrite) {
    if (rewrite_find(rewrite, "v_shadowBias shadowBias") || !rewrite_find(rewrite, "CC_TRANSFER_SHADOW"))
        return;
    bool is_received = false;
    VEC_EACH (const Part, part, &rewrite->parts)
        is_received |= receive_shadow_bias(work, rewrite, part);
    VEC_EACH (const Part, part, &rewrite->parts) {
        const Word *transfer = entry_statement_end(part, "CC_TRANSFER_SHADOW");
        if (!transfer || !is_received)
            continue;
        rewrite_lines_on_top(rewrite, part,
                             "#if CC_RECEIVE_SHADOW\n  out mediump vec2 v_shadowBias;\n#endif");
        rewrite_lines_after(rewrite, transfer,
                            "#if CC_RECEIVE_SHADOW\n  v_shadowBias = CCGetShadowBias();\n#endif");
    }
    if (!is_received)
        leave_task(work, "CC_TRANSFER_SHADOW",
                   "shadow functions now take a bias: pass `CCGetShadowBias()` to the fragment stage in a "
                   "`v_shadowBias`");
}
