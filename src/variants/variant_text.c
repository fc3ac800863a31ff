#include "variants/variant_text.h"

#include "variants/space.h"

char *variant_text(Arena *arena, const Effect *effect, Program *program, Stage stage, const Backend *backend,
                   const MacroSettings *pins) {
    Buffer text = {.arena = arena};
    buffer_puts(&text, backend_header(backend));
    MacroSettings macros = backend_engine_constants(arena, backend, program, pins);
    Space space = space_of_program(arena, program, pins, SPACE_PLAIN);
    VEC_EACH (const Axis, axis, &space.axes)
        if (!macro_setting(&macros, axis->name))
            VEC_PUSH(arena, &macros, (MacroSetting){axis->name, axis->values.items[PLAIN_CHOICE]});
    VEC_EACH (const MacroSetting, macro, &macros)
        buffer_printf(&text, "#define %s %s\n", atom_text(macro->name), atom_text(macro->value));
    span_print(&text, program_text(effect, program, stage, backend->dialect));
    return buffer_text(&text);
}
