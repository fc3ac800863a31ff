#include "render/precision.h"

const char *text_at_precision(Arena *arena, const char *text, Stage stage, Precision precision) {
    bool raises = precision == PRECISION_HIGHP;
    if (!raises && (precision == PRECISION_AS_WRITTEN || stage == STAGE_VERTEX))
        return text;
    Buffer out = {.arena = arena};
    size_t header = text_starts_with(text, "#version") ? strcspn(text, "\n") + 1 : 0;
    buffer_append(&out, text, header);
    // GLSL's own defaults for these are below highp.
    if (raises)
        buffer_puts(&out, "precision highp int; precision highp sampler2D; precision highp samplerCube;\n");
    for (text += header; *text;) {
        size_t length = 1;
        while (is_word_byte(*text) && is_word_byte(text[length]))
            length++;
        if (is_precision(atom_intern(text, length)))
            buffer_puts(&out, raises ? "highp" : "mediump");
        else
            buffer_append(&out, text, length);
        text += length;
    }
    return buffer_text(&out);
}
