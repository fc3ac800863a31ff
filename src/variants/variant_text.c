#include "variants/variant_text.h"

#include "glsl/parse.h"
#include "glsl/preprocess.h"
#include "variants/space.h"

static MacroSettings engine_defines(Arena *arena, const Program *program, const Backend *backend,
                                    const MacroSettings *pins) {
    MacroSettings macros = backend_engine_constants(arena, backend, program, pins);
    Space space = space_of_program(arena, program, pins, SPACE_PLAIN);
    VEC_EACH (const Axis, axis, &space.axes)
        if (!macro_setting(&macros, axis->name))
            VEC_PUSH(arena, &macros, (MacroSetting){axis->name, axis->values.items[PLAIN_CHOICE]});
    return macros;
}

char *variant_text(Arena *arena, const Effect *effect, Program *program, Stage stage, const Backend *backend,
                   const MacroSettings *pins) {
    Buffer text = {.arena = arena};
    buffer_puts(&text, backend_header(backend));
    MacroSettings macros = engine_defines(arena, program, backend, pins);
    VEC_EACH (const MacroSetting, macro, &macros)
        buffer_printf(&text, "#define %s %s\n", atom_text(macro->name), atom_text(macro->value));
    span_print(&text, program_text(effect, program, stage, backend->dialect));
    return buffer_text(&text);
}

const Unit *variant_unit(Arena *arena, const Effect *effect, Program *program, Stage stage,
                         const Backend *backend, const MacroSettings *pins) {
    MacroSettings macros = engine_defines(arena, program, backend, pins);
    MacroSettings drivers = backend_driver_macros(arena, backend);
    VEC_EACH (const MacroSetting, macro, &drivers)
        VEC_PUSH(arena, &macros, *macro);
    Predefined *predefined = ARENA_ARRAY(arena, Predefined, macros.count);
    for (size_t i = 0; i < macros.count; i++) {
        Tokens value = {0};
        lex_generated(arena, &value, atom_text(macros.items[i].value), (Origin){0});
        predefined[i] = (Predefined){macros.items[i].name, TOKEN_SPAN(value)};
    }
    Diagnostics faults = {.arena = arena};
    TokenSpan text = program_text(effect, program, stage, backend->dialect);
    Preprocessed variant = preprocess(preprocessor_new(arena, text, predefined, macros.count, backend->is_es),
                                      predefined, &faults);
    const Unit *unit =
        variant.failed ? NULL : parse_unit(TOKEN_SPAN(variant.tokens), stage, backend->version, &faults);
    return unit && unit->parsed ? unit : NULL;
}
