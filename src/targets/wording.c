#include "targets/wording.h"

#include <stdlib.h>

// glslang names a struct by listing its members.
static const char *skip_members(Buffer *out, const char *text) {
    buffer_puts(out, "struct");
    text = strchr(text, '{');
    size_t depth = 0;
    do {
        depth += *text == '{';
        depth -= *text++ == '}';
    } while (depth && *text);
    return text;
}

// Reads a type at the start of `text`, and returns what follows it; NULL when there is none.
static const char *read_shape(Buffer *out, const char *text) {
    static const struct {
        const char *tail, *name;
    } vectors[] = {{"-component vector of float", "vec"},
                   {"-component vector of int", "ivec"},
                   {"-component vector of uint", "uvec"},
                   {"-component vector of bool", "bvec"}};
    if (text_starts_with(text, "structure{"))
        return skip_members(out, text);
    if (!is_digit(*text))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        if (!text_starts_with(text + 1, vectors[i].tail))
            continue;
        buffer_printf(out, "%s%c", vectors[i].name, *text);
        return text + 1 + strlen(vectors[i].tail);
    }
    if (text[1] != 'X' || !text[2] || !text_starts_with(text + 3, " matrix of float"))
        return NULL;
    buffer_printf(out, *text == text[2] ? "mat%c" : "mat%cx%c", *text, text[2]);
    return text + 3 + strlen(" matrix of float");
}

// glslang quotes each type with all its qualifiers, and a space before the first.
static const char *skip_qualifiers(const char *text) {
    static const char *const noise[] = {
        " ",    "temp ",  "const ", "global ",  "uniform ", "smooth ",      "flat ",      "in ",
        "out ", "inout ", "highp ", "mediump ", "lowp ",    "(read only) ", "fragColor ", "gl_Position "};
    for (size_t i = 0; i < COUNT_OF(noise);) {
        const char *layout_end = text_starts_with(text, "layout(") ? strchr(text, ')') : NULL;
        if (layout_end || text_starts_with(text, noise[i])) {
            text = layout_end ? layout_end + 1 : text + strlen(noise[i]);
            i = 0;
        } else {
            i++;
        }
    }
    return text;
}

static const char *simplify(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    bool in_quotes = false;
    while (*text) {
        const char *rest = read_shape(&out, text);
        if (rest) {
            text = rest;
        } else if (*text == '\'') {
            in_quotes = !in_quotes;
            buffer_putc(&out, '`');
            text = in_quotes ? skip_qualifiers(text + 1) : text + 1;
        } else {
            buffer_putc(&out, *text++);
        }
    }
    while (out.count && (VEC_LAST(&out) == ' ' || VEC_LAST(&out) == '.'))
        out.count--;
    return buffer_text(&out);
}

const char *reword_error(Arena *arena, const TypeError *error) {
    const char *reason = simplify(arena, error->reason);
    Strings quoted = text_split(arena, reason, '`');
    if (text_starts_with(reason, "wrong operand types") && quoted.count >= 6)
        return arena_printf(arena, "there is no operator `%s` for `%s` and `%s`", quoted.items[1],
                            quoted.items[3], quoted.items[5]);
    if (text_starts_with(reason, "cannot convert") || !*error->token)
        return reason;
    if (text_equal(reason, "redefinition") || text_equal(reason, "function already has a body"))
        return arena_printf(arena, "`%s` is declared twice", error->token);
    return arena_printf(arena, "`%s`: %s", error->token, reason);
}

const char *reword_expectation(Arena *arena, const char *reason) {
    static const char *const names[][2] = {
        {"SEMICOLON", "`;`"},  {"COMMA", "`,`"},       {"LEFT_PAREN", "`(`"},    {"RIGHT_PAREN", "`)`"},
        {"LEFT_BRACE", "`{`"}, {"RIGHT_BRACE", "`}`"}, {"LEFT_BRACKET", "`[`"},  {"RIGHT_BRACKET", "`]`"},
        {"COLON", "`:`"},      {"EQUAL", "`=`"},       {"IDENTIFIER", "a name"}, {"WHILE", "`while`"}};
    const char *list = strstr(reason, "expecting ");
    Strings expected = {0};
    for (size_t i = 0; list && i < COUNT_OF(names); i++)
        if (text_in_list(names[i][0], list))
            VEC_PUSH(arena, &expected, names[i][1]);
    return expected.count ? arena_printf(arena, "; expected %s", text_join(arena, &expected, " or ")) : "";
}
