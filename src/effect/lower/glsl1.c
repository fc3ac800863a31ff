// GLSL ES 3.00 to 1.00, by tokens. Nothing is translated in the other direction.
#include "effect/steps.h"

#include "effect/lower/textures.h"

const Rule rule_output_without_location = {
    .name = "output-without-location",
    .efx = "EFX2302",
    .summary = "A fragment output has no location",
    .why = "The importer needs the location to turn the output into `gl_FragColor` or `gl_FragData[n]` for "
           "WebGL1. An entry function that returns the colour needs no output of its own.",
    .bad = {.frag = "out vec4 extra;"},
    .good = {.frag = "layout(location = 1) out vec4 extra;"},
};

typedef struct {
    Arena *arena;
    Program *program;
    const ExpandedStage *stage;
    Diagnostics *diagnostics;
    Map outputs;         // from a name to the token of its first location
    size_t output_count; // a name that is declared in two branches counts twice
} Lowering;

static void push_word(Arena *arena, Tokens *out, const Token *like, Atom atom, TokenKind kind,
                      uint16_t spaces) {
    VEC_PUSH(arena, out,
             (Token){.atom = atom, .kind = (uint8_t)kind, .spaces = spaces, .origin = like->origin});
}

static void write_loose_uniform(Arena *arena, Tokens *out, const Variable *member, uint16_t indentation) {
    const Token *name = member->name;
    push_word(arena, out, member->type_name, A_UNIFORM, TOKEN_WORD, indentation);
    if (member->precision)
        push_word(arena, out, member->precision, member->precision->atom, TOKEN_WORD, 1);
    push_word(arena, out, member->type_name,
              type_is_numeric(member->type) ? atom_of(type_name(member->type)) : member->type_name->atom,
              TOKEN_WORD, 1);
    push_word(arena, out, name, name->atom, name->kind, 1);
    if (member->is_array && member->count) {
        lex_generated(arena, out, arena_printf(arena, "[%d]", member->count), name->origin);
    } else if (member->is_array) {
        push_word(arena, out, name, A_LBRACKET, TOKEN_PUNCTUATION, 0);
        tokens_append(arena, out, member->size);
        push_word(arena, out, name, A_RBRACKET, TOKEN_PUNCTUATION, 0);
    }
    push_word(arena, out, name, A_SEMICOLON, TOKEN_PUNCTUATION, 0);
    push_word(arena, out, name, A_NEWLINE, TOKEN_NEWLINE, 0);
}

// Members that are named nowhere else are dropped, since WebGL1 has few uniform vectors.
static Tokens unpack_blocks(Arena *arena, Arena *scratch, const ExpandedStage *stage) {
    Map mentions = {0};
    size_t members = 0;
    VEC_EACH (const Declaration, declaration, &stage->declarations) {
        members += declaration->members.count;
        VEC_EACH (const Variable, member, &declaration->members)
            map_put(scratch, &mentions, member->name->atom, ARENA_NEW(scratch, size_t));
    }
    VEC_EACH (const Token, token, &stage->code) {
        size_t *count = token->kind == TOKEN_WORD ? map_get(&mentions, token->atom) : NULL;
        if (count)
            ++*count;
    }
    Tokens out = {0};
    VEC_RESERVE(arena, &out, stage->code.count + members + 64);
    size_t copied = 0;
    VEC_EACH (const Declaration, block, &stage->declarations) {
        if (block->kind != RESOURCE_BLOCK)
            continue;
        tokens_append(arena, &out, span_slice(stage->code, copied, block->start));
        copied = block->end + 1;
        VEC_EACH (const Variable, member, &block->members)
            if (*(const size_t *)map_get(&mentions, member->name->atom) > 1)
                write_loose_uniform(arena, &out, member,
                                    (uint16_t)(stage->code.items[block->start].spaces + 2));
    }
    tokens_append(arena, &out, span_slice(stage->code, copied, stage->code.count));
    return out;
}

// The importer recognises `in` or `out`, one space, two or three words, perhaps `[digits]`, and `;`.
// Returns the position of the `;` and sets `*name`, or returns 0.
static size_t match_interface(TokenSpan text, size_t keyword, size_t *name) {
    if (span_at(text, keyword + 1)->spaces != 1 || !token_is_wordlike(span_at(text, keyword + 1)))
        return 0;
    size_t next = keyword + 1;
    size_t words = 0;
    for (; words < 3 && token_is_wordlike(span_at(text, next)); words++, next = span_next(text, next))
        *name = next;
    if (span_atom(text, next) == A_LBRACKET) {
        const char *length = token_text(span_at(text, next + 1));
        if (length[strspn(length, "0123456789")] || span_atom(text, next + 2) != A_RBRACKET)
            return 0;
        next = span_next(text, next + 2);
    }
    return words >= 2 && span_atom(text, next) == A_SEMICOLON ? next : 0;
}

static void record_output(Lowering *lowering, TokenSpan layout, const Token *name) {
    size_t keyword = span_find(layout, 0, A_LOCATION);
    const Token *location = span_at(layout, keyword + 2);
    if (span_atom(layout, keyword + 1) == A_ASSIGN && location->kind == TOKEN_NUMBER) {
        lowering->output_count++;
        if (!map_get(&lowering->outputs, name->atom))
            map_put(lowering->arena, &lowering->outputs, name->atom,
                    arena_copy(lowering->arena, location, sizeof *location));
        return;
    }
    diagnostic_help(diagnose(lowering->diagnostics, &rule_output_without_location, name->origin,
                             "the fragment output `%s` has no location", token_text(name)),
                    "write `layout(location = N)` before `out`");
    lowering->program->broken = true;
}

// The tokens of a `layout(...)` on one line, up to its `)`; 0 when none starts here.
static size_t layout_length(TokenSpan text, size_t start) {
    if (span_atom(text, start) != A_LAYOUT || span_atom(text, start + 1) != A_LPAREN)
        return 0;
    for (size_t i = start + 2;
         i < text.count && text.items[i].atom != A_NEWLINE && text.items[i].atom != A_LAYOUT; i++)
        if (text.items[i].atom == A_RPAREN)
            return i - start;
    return 0;
}

// Drops every layout qualifier and fragment output, and renames the other inputs and outputs.
static void rewrite_interface(Lowering *lowering, Tokens *tokens) {
    TokenSpan text = TOKEN_SPAN(*tokens);
    bool is_vertex = lowering->stage->stage == STAGE_VERTEX;
    size_t kept = 0;
    for (size_t i = 0; i < text.count; i++) {
        uint16_t spaces = text.items[i].spaces;
        TokenSpan layout = {0};
        while (layout_length(text, i)) {
            layout = span_slice(text, i, i + layout_length(text, i));
            i = span_next(text, i + layout.count);
        }
        if (i >= text.count)
            break;
        Token token = text.items[i];
        token.spaces = spaces;
        size_t name = 0;
        size_t end = token.atom == A_IN || token.atom == A_OUT ? match_interface(text, i, &name) : 0;
        if (end && token.atom == A_OUT && !is_vertex) {
            record_output(lowering, layout, &text.items[name]);
            i = end;
            continue;
        }
        if (end)
            token.atom = is_vertex && token.atom == A_IN ? A_ATTRIBUTE : A_VARYING;
        tokens->items[kept++] = token;
    }
    tokens->count = kept;
}

static void rename_outputs(const Lowering *lowering, Arena *arena, Tokens *tokens) {
    bool has_several = lowering->output_count > 1;
    Tokens renamed = {0};
    VEC_EACH (Token, token, tokens) {
        const Token *location = token->kind == TOKEN_WORD ? map_get(&lowering->outputs, token->atom) : NULL;
        if (location)
            token->atom = has_several ? A_FRAG_DATA : A_FRAG_COLOR;
        if (has_several)
            VEC_PUSH(arena, &renamed, *token);
        if (has_several && location)
            lex_generated(arena, &renamed, arena_printf(lowering->arena, "[%s]", token_text(location)),
                          token->origin);
    }
    if (has_several)
        *tokens = renamed;
}

Tokens lower_to_glsl1(Arena *arena, Program *program, Stage stage, Diagnostics *diagnostics) {
    Arena scratch = {0};
    Lowering lowering = {
        .arena = &scratch, .program = program, .stage = program->stages[stage], .diagnostics = diagnostics};
    Tokens text = unpack_blocks(arena, &scratch, lowering.stage);
    program->broken |= !lower_texture_calls(&scratch, &text, program, stage, diagnostics);
    rewrite_interface(&lowering, &text);
    if (lowering.outputs.count)
        rename_outputs(&lowering, arena, &text);

    ExtensionPragma draw_buffers = {
        .name = "GL_EXT_draw_buffers", .version_test = "1", .origin = lowering.stage->origin};
    bool needs_draw_buffers = lowering.output_count > 1;
    VEC_EACH (const ExtensionPragma, extension, &lowering.stage->extensions)
        needs_draw_buffers &= !text_equal(extension->name, draw_buffers.name);
    finish_for_version(arena, &text, lowering.stage, 100, needs_draw_buffers ? &draw_buffers : NULL);
    arena_release(&scratch);
    return text;
}
