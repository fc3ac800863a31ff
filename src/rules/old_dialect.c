#include "rules/old_dialect.h"

#include "rules/chunk_moves.h"

#include <stdlib.h>

const Rule rule_old_dialect = {
    .name = "old-dialect",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The effect was written for a Creator older than 3.6",
    .why = "Chunk names, pragmas, entry points and state defaults have changed since. `ccfx convert` makes "
           "those "
           "changes, and lists what is left to do.",
    .bad = {.frag = "#pragma define STEPS range([1, 4])"},
    .good = {.frag = "#pragma define-meta STEPS range([1, 4])"},
};

Era era_of_version(const char *version) {
    char *rest = NULL;
    long major = version ? strtol(version, &rest, 10) : 0;
    long minor = major && *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (major == 2)
        return ERA_CREATOR2;
    if (major == 1 || (major == 3 && minor < 5))
        return ERA_CREATOR3_0;
    return major == 3 && minor == 5 ? ERA_CREATOR3_5 : ERA_CURRENT;
}

const char *era_name(Era era) {
    static const char *const names[] = {"cocos2d-x", "Creator 2", "Creator 3D or 3.0 to 3.5", "Creator 3.5",
                                        "Creator 3.6 or later"};
    return names[era];
}

bool is_macro_tag(const Word *hash) {
    return word_starts_directive(hash, A_PRAGMA) && hash[2].atom == A_DEFINE && hash + 5 < hash->closer &&
           word_is(hash + 4, "range options default editor") && hash[5].atom == A_LPAREN;
}

static bool has_own_main(const Rewrite *rewrite) {
    for (size_t i = 0; rewrite->effect && i < rewrite->effect->passes.count; i++) {
        const YamlNode *reference = yaml_get(rewrite->effect->passes.items[i].node, "frag");
        if (reference && !strchr(reference->text, ':'))
            return true;
    }
    return false;
}

static bool proves_creator2(const Rewrite *rewrite, const Word *word, bool own_main) {
    const char *text = word_text(word);
    if (word->kind != TOKEN_WORD)
        return false;
    if (text_starts_with(text, "CC"))
        return text_starts_with(text, "CC_USE_ATTRIBUTE_") ||
               word_is(word, "CC_USE_MODEL CCTexture CCTextureRGB") ||
               (own_main && text_starts_with(text, "CC_USE_ALPHA_ATLAS_"));
    bool is_sampler = word->atom == A_TEXTURE && word[1].atom == A_SEMICOLON && word_is_declared(word);
    return own_main && (is_sampler || text_equal(text, "a_uv0")) && !rewrite_find(rewrite, "a_texCoord");
}

// Before 3.5, `#define` was expanded by the importer, so its body could hold directives.
static bool proves_creator3(const Word *word) {
    bool is_inner_directive = word->atom == A_HASH && word->directive != word && word->directive &&
                              word_starts_directive(word->directive, A_DEFINE) &&
                              word_is(word + 1, "if pragma");
    return is_inner_directive || is_macro_tag(word);
}

static void add_proof(Dating *dating, Era era, const Word *word) {
    if (era < dating->era) {
        dating->era = era;
        dating->proof = word;
    }
}

Dating date_text(const Rewrite *rewrite, const ChunkSearch *search, const char *folder,
                 const char *project_version) {
    Dating dating = {.era = ERA_CURRENT};
    bool own_main = has_own_main(rewrite);
    bool names_sprite_texture = false;
    EACH_WORD(word, rewrite) {
        if (proves_creator2(rewrite, word, own_main))
            add_proof(&dating, ERA_CREATOR2, word);
        if (proves_creator3(word))
            add_proof(&dating, ERA_CREATOR3_0, word->directive + 1);
        names_sprite_texture |= word->kind == TOKEN_WORD && text_equal(word_text(word), "cc_spriteTexture");
        if (!includes_engine_chunk(rewrite, search, folder, word))
            continue;
        const char *name = included_name(rewrite->arena, word);
        dating.is_modern |= strchr(name, '/') && engine_could_supply(name);
        dating.has_flat_names |= chunk_moved_to(rewrite->arena, name) != NULL;
        if (chunk_is_from_creator2(name) || chunk_name_is_lost(name))
            add_proof(&dating, chunk_is_from_creator2(name) ? ERA_CREATOR2 : ERA_CREATOR3_0, word);
    }
    // A converted file may still lie in its old project, and a ported one may keep an old macro.
    Era project = era_of_version(project_version);
    if ((dating.is_modern || names_sprite_texture) && dating.era == ERA_CREATOR2 &&
        dating.proof->kind != TOKEN_HEADER)
        dating = (Dating){ERA_CURRENT, NULL, dating.has_flat_names, dating.is_modern};
    bool may_be_as_old = !dating.is_modern && (project != ERA_CREATOR2 || !names_sprite_texture);
    if (may_be_as_old &&
        (project < dating.era ||
         (project == ERA_CREATOR3_5 && dating.era == ERA_CREATOR3_0 && dating.proof->kind == TOKEN_HEADER)))
        dating.era = project;
    return dating;
}

// Quotes a path for a POSIX shell when it has more than the usual characters.
static const char *shell_word(Arena *arena, const char *path) {
    Buffer quoted = {.arena = arena};
    bool is_plain = true;
    buffer_puts(&quoted, *path == '-' ? "./" : "");
    for (const char *next = path; *next; next++) {
        is_plain &= is_word_byte(*next) || strchr("./-+@", *next) || (unsigned char)*next > 127;
        buffer_puts(&quoted, *next == '\'' ? "'\\''" : (char[]){*next, '\0'});
    }
    return arena_printf(arena, is_plain ? "%s" : "'%s'", buffer_text(&quoted));
}

void lint_old_dialect(const Effect *effect, const char *project_version, Diagnostics *diagnostics) {
    Arena scratch = {0};
    const Rewrite *rewrite = rewrite_of_effect(&scratch, effect);
    Dating dating = date_text(rewrite, effect->search, effect->folder, project_version);
    // An old project alone proves little: its plain effects may work unchanged.
    if (dating.proof || (dating.era == ERA_CREATOR2 && dating.has_flat_names)) {
        Origin origin = dating.proof ? words_origin(rewrite, dating.proof, dating.proof)
                                     : (Origin){.source = effect->source, .offset = effect->source->start};
        Diagnostic *diagnostic = diagnose(diagnostics, &rule_old_dialect, origin,
                                          "this effect was written for %s", era_name(dating.era));
        diagnostic_help(diagnostic, "run `ccfx convert %s --to creator3.8 --diff`",
                        shell_word(&scratch, effect->source->path));
    }
    arena_release(&scratch);
}
