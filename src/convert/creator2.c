// The names and chunks of Creator 2.2 to 2.4.
#include "convert/conversion.h"

#include "rules/chunk_moves.h"
#include "rules/manifest_edits.h"
#include "rules/repair_edits.h"

static bool draws_meshes(const Rewrite *rewrite) {
    return rewrite_find(rewrite, "a_normal a_tangent a_joints CCVertInput CCAttribute SKIN_VERTEX") != NULL;
}

static void replace_texture_call(Conversion *work, Rewrite *rewrite, const Word *call) {
    Arena *arena = work->arena;
    const Word *close = call[1].closer;
    const Word *first = word_next(call + 2, A_COMMA);
    const Word *second = first ? word_next(first + 1, A_COMMA) : NULL;
    if (!second || second > close)
        return;
    const char *sampler = words_code(rewrite, call + 2, first - 1);
    const char *colour = words_code(rewrite, second + 1, close - 1);
    const char *swizzle = word_is(call, "CCTextureRGB") ? ".rgb" : "";
    bool is_sprites = text_equal(sampler, "texture") && !draws_meshes(rewrite);
    const char *texel =
        arena_printf(arena, "%s(%s, %s)", is_sprites ? "CCSampleWithAlphaSeparated" : "texture", sampler,
                     words_code(rewrite, first + 1, second - 1));
    // The macro left the texel in a variable, which later code may read.
    const char *variable = arena_printf(arena, "%s_tmp", sampler);
    bool is_read = part_find(call->part, variable) != NULL;
    rewrite_words(rewrite, call, close,
                  arena_printf(arena, "%s%s%s *= %s%s%s",
                               is_read ? arena_printf(arena, "vec4 %s = %s;\n", variable, texel) : "", colour,
                               swizzle, is_read ? variable : texel, swizzle,
                               close[1].atom == A_SEMICOLON ? "" : ";"));
}

void replace_texture_macros(Conversion *work, Rewrite *rewrite) {
    EACH_WORD(word, rewrite) {
        if (word_is(word, "CCTexture CCTextureRGB") && word[1].atom == A_LPAREN && word[1].closer &&
            word[-1].atom != A_DEFINE)
            replace_texture_call(work, rewrite, word);
        if (!includes_engine_chunk(rewrite, &work->surroundings.search, work->folder, word))
            continue;
        const char *name = included_name(work->arena, word);
        if (text_equal(name, "texture"))
            rewrite_bytes(rewrite, word->start + 1, word->end - 1, "embedded-alpha");
        else if (chunk_is_from_creator2(name))
            leave_task(work, word_text(word),
                       "Creator 2's lighting chunk `%s` has no counterpart; rebuild the lighting on "
                       "`legacy/shading-standard` or a surface shader",
                       name);
    }
}

void replace_main_texture(Conversion *work, Rewrite *rewrite) {
    const Word *sampler = NULL;
    EACH_WORD(word, rewrite)
    if (word->atom == A_TEXTURE && word_is(word - 1, "sampler2D") && word[1].atom == A_SEMICOLON)
        sampler = word;
    if (!sampler || draws_meshes(rewrite))
        return;
    adopt_sprite_texture(work, rewrite, "texture");
    leave_task(work, "cc_spriteTexture",
               "`texture` is now the sprite's own, `cc_spriteTexture`; a script that set it must set the "
               "sprite frame instead");
    if (word_is_guarded_by(sampler, "USE_TEXTURE"))
        leave_task(work, "USE_TEXTURE",
                   "Creator 3 does not read Creator 2's materials; tick `USE_TEXTURE` in the new one");
    VEC_EACH (const Pass, pass, &rewrite->effect->passes) {
        const YamlNode *properties = yaml_get(pass->node, "properties");
        const YamlEntry *entry = yaml_entry(properties, "texture");
        if (entry)
            manifest_remove(rewrite, properties, entry);
        if (entry && yaml_get(entry->value, "sampler"))
            leave_task(work, "cc_spriteTexture",
                       "the `sampler` settings of `texture` now belong on the image asset");
    }
}

static bool is_vertex_input(const Word *name) {
    EACH_WORD_IN(word, name->part)
    if (word->atom == name->atom && word_is(word - 1, "StandardVertInput"))
        return true;
    return false;
}

// Creator 2's `StandardVertInput` also had `uv` and `color`.
void replace_mesh_input(Conversion *work, Rewrite *rewrite) {
    (void)work;
    VEC_EACH (const Part, part, &rewrite->parts) {
        bool needs_colour = part_find(part, "CCVertInput CCAttribute") && part_find(part, "a_color");
        bool declares_colour = false;
        EACH_WORD_IN(word, part) {
            declares_colour |= word_is(word, "a_color") && word_is_declared(word);
            if (word_is(word, "CCAttribute"))
                rewrite_word(rewrite, word, "CCDecode");
            if (word[1].atom != A_DOT || !word_is(word + 2, "uv color") || !is_vertex_input(word))
                continue;
            needs_colour |= word_is(word + 2, "color");
            rewrite_words(rewrite, word, word + 2, word_is(word + 2, "uv") ? "a_texCoord" : "a_color");
        }
        if (needs_colour && !declares_colour) {
            rewrite_lines_on_top(rewrite, part, "in vec4 a_color;");
            leave_task(work, "a_color", "a mesh without vertex colours no longer gives white for `a_color`");
        }
    }
}

void replace_creator2_names(Conversion *work, Rewrite *rewrite) {
    static const struct {
        const char *names, *replacement;
    } renames[] = {
        {"a_uv0", "a_texCoord"},
        {"a_uv1", "a_texCoord1"},
        {"CC_USE_ALPHA_ATLAS_TEXTURE CC_USE_ALPHA_ATLAS_texture", "CC_USE_EMBEDDED_ALPHA"},
        {"CC_USE_ATTRIBUTE_COLOR", "USE_VERTEX_COLOR"},
        {"CC_USE_ATTRIBUTE_UV0 CC_USE_ATTRIBUTE_NORMAL CC_USE_ATTRIBUTE_TANGENT "
         "CC_SUPPORT_standard_derivatives",
         "1"},
    };
    bool is_mesh = draws_meshes(rewrite);
    EACH_WORD(word, rewrite) {
        for (size_t i = 0; i < COUNT_OF(renames); i++)
            if (word_is(word, renames[i].names) && !word_is(word - 1, "ifdef ifndef defined"))
                rewrite_word(rewrite, word, renames[i].replacement);
        if (word_is(word, "CC_USE_MODEL"))
            rewrite_word(rewrite, word, is_mesh ? "1" : "USE_LOCAL");
        if (word_is(word, "SKIN_VERTEX"))
            leave_task(work, "SKIN_VERTEX",
                       "`SKIN_VERTEX` is gone; include `legacy/input` and call `CCVertInput`, which skins "
                       "the vertex");
        if (word_is(word, "cc_screenSize"))
            leave_task(
                work, "cc_screenSize",
                "Creator 2 never set `cc_screenSize` on the web; it now holds the size of the render target");
        if (word_starts_directive(word, A_PRAGMA) && word[2].atom == A_FOR)
            leave_task(work, "#pragma for", "`#pragma for` is no longer unrolled; write a `for` loop");
    }
}

// A sprite has a local block only under USE_LOCAL, and the engine complains of one that is not bound.
void guard_local_block(Conversion *work, Rewrite *rewrite) {
    if (draws_meshes(rewrite))
        return;
    EACH_WORD(word, rewrite) {
        if (!word_is(word, "cc_matWorld cc_matWorldIT") || word_is_guarded_by(word, "USE_LOCAL"))
            continue;
        leave_task(
            work, word_text(word),
            "a sprite's vertices are already in world space and it has no `%s`; only a mesh or Graphics does",
            word_text(word));
        return;
    }
    for (size_t i = 0; i < rewrite->effect->chunk_sources.count; i++)
        if (!rewrite->effect->chunk_sources.items[i]->is_engine)
            return;
    EACH_WORD(word, rewrite)
    if (word->kind == TOKEN_HEADER && word_is(word, "cc-local") && !word->guard)
        rewrite_words(rewrite, word->directive, word,
                      arena_printf(work->arena, "#if USE_LOCAL\n  %s\n#endif",
                                   words_source(rewrite, word->directive, word)));
}
