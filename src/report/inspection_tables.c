#include "report/inspection.h"

#include "glsl/cost.h"

static const char *cell(Arena *arena, const json_t *value) {
    if (json_is_string(value))
        return text_printable(arena, json_string_value(value), json_string_length(value));
    if (json_is_integer(value))
        return json_integer_value(value) < 0
                   ? arena_printf(arena, "%lld", (long long)json_integer_value(value))
                   : count_text(arena, json_number_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "yes" : "no";
    Strings items = {0};
    for (size_t i = 0; i < json_array_size(value); i++)
        VEC_PUSH(arena, &items, cell(arena, json_array_get(value, i)));
    return items.count ? arena_printf(arena, "[%s]", text_join(arena, &items, ", ")) : "-";
}

// `columns` lists pairs of a field and its heading, as "field=Heading,...".
static void write_table(Buffer *out, const json_t *rows, const char *columns) {
    Arena *arena = out->arena;
    if (!json_array_size(rows))
        return;
    Strings names = text_split(arena, columns, ',');
    const char **cells = ARENA_ARRAY(arena, const char *, names.count *(json_array_size(rows) + 1));
    size_t *widths = ARENA_ARRAY(arena, size_t, names.count);
    for (size_t i = 0; i < names.count * (json_array_size(rows) + 1); i++) {
        const char *column = names.items[i % names.count];
        size_t field_length = strcspn(column, "=");
        cells[i] = i < names.count ? column + field_length + 1
                                   : cell(arena, json_object_getn(json_array_get(rows, i / names.count - 1),
                                                                  column, field_length));
        if (text_width(cells[i]) > widths[i % names.count])
            widths[i % names.count] = text_width(cells[i]);
    }
    buffer_putc(out, '\n');
    for (size_t i = 0; i < names.count * (json_array_size(rows) + 1); i++) {
        bool is_last = (i + 1) % names.count == 0;
        buffer_printf(out, "  %s", cells[i]);
        buffer_repeat(out, is_last ? '\n' : ' ',
                      is_last ? 1 : widths[i % names.count] - text_width(cells[i]));
    }
}

static const char *field(Arena *arena, const json_t *object, const char *name) {
    return cell(arena, json_object_get(object, name));
}

static void write_pass(Buffer *out, const json_t *pass) {
    Arena *arena = out->arena;
    buffer_printf(out, "Technique %s, pass %s: %s\n  Variants: %s\n  Texture reads for each pixel: %s\n",
                  field(arena, pass, "technique"), field(arena, pass, "pass"), field(arena, pass, "program"),
                  field(arena, pass, "variants"), field(arena, pass, "textureReads"));
    write_table(out, json_object_get(pass, "macros"),
                "name=Macro,type=Type,range=Range,options=Options,engine=Engine's");
    const json_t *blocks = json_object_get(pass, "blocks");
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        if (json_is_null(json_object_get(block, "binding")))
            continue; // The engine's are long, and always the same.
        write_table(out, json_object_get(block, "members"),
                    arena_printf(arena,
                                 "name=Block %s (binding %s),type=Type,count=Count,offset=Offset,size=Bytes",
                                 field(arena, block, "name"), field(arena, block, "binding")));
    }
    write_table(out, json_object_get(pass, "samplers"), "name=Sampler,type=Type,binding=Binding");
    write_table(out, json_object_get(pass, "attributes"), "name=Attribute,type=Type,location=Location");
    write_table(out, json_object_get(pass, "varyings"),
                "name=Varying,type=Type,count=Count,location=Location");
    write_table(out, json_object_get(pass, "loops"),
                "file=Loop in,line=Line,stage=Stage,trips=Trips,mayLeaveEarly=May leave "
                "early,textureReads=Texture reads");
}

void write_inspection(Buffer *out, const json_t *inspection) {
    const json_t *passes = json_object_get(inspection, "passes");
    for (size_t i = 0; i < json_array_size(passes); i++) {
        buffer_puts(out, i ? "\n" : "");
        write_pass(out, json_array_get(passes, i));
    }
}
