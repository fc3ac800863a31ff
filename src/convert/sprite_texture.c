// The texture that the engine binds for each sprite.
#include "convert/steps.h"

static const char *sprite_layout(const Conversion *work) {
    return work->converter->to->version < 7 ? "layout(set = 2, binding = 11) "
                                            : "layout(set = 2, binding = 12) ";
}

const char *sprite_texture_declaration(const Conversion *work) {
    return arena_printf(work->rewrite->arena, "#pragma builtin(local)\n%suniform sampler2D cc_spriteTexture;",
                        sprite_layout(work));
}

void adopt_sprite_texture(Conversion *work, Atom name) {
    Rewrite *rewrite = work->rewrite;
    EACH_MENTION (word, rewrite, name) {
        if (is_declared_as(word, A_UNIFORM) && is_declared_alone(word)) {
            const Word *first = declaration_start(qualifier_of(word));
            const char *line_end = word_starts_line(rewrite, first) ? "" : "\n";
            rewrite_words(rewrite, first, word + 1,
                          arena_printf(rewrite->arena, "%s%s", line_end, sprite_texture_declaration(work)));
        } else if (word[1].atom != A_LPAREN) {
            rewrite_word(rewrite, word, "cc_spriteTexture");
        }
    }
}

void rebind_sprite_texture(Conversion *work) {
    EACH_MENTION (name, work->rewrite, atom_of("cc_spriteTexture")) {
        if (!is_declared_as(name, A_UNIFORM))
            continue;
        const Word *keyword = qualifier_of(name);
        rewrite_bytes(work->rewrite, declaration_start(keyword)->start, keyword->start, sprite_layout(work));
    }
}
