// The work on one effect or chunk, as a series of steps that each edit its text. Private to this folder.
#pragma once

#include "convert/convert.h"

// Something left for a person, to be shown where `anchor` first stands in the result.
typedef struct {
    const char *anchor, *message;
} Task;

typedef struct {
    const Converter *converter;
    Arena *arena;
    const char *path, *folder;
    Surroundings surroundings;
    bool is_chunk;
    Era from;
    Bytes text;
    Rewrite *rewrite; // of `text`
    VEC(Task) tasks;
} Conversion;

typedef void (*Step)(Conversion *work, Rewrite *rewrite);

extern const Rule rule_conversion_task;

// conversion.c
Conversion conversion_start(const Converter *converter, const char *path, Bytes text);
// Runs the steps that suit the dialect in `from`.
void conversion_run(Conversion *work);
void conversion_set_text(Conversion *work, Bytes text);
Dating conversion_date(const Conversion *work);
PRINTF_LIKE(3) void leave_task(Conversion *work, const char *anchor, const char *format, ...);
// The lines that declare the sprite's texture for the Creator converted to.
const char *sprite_texture_declaration(const Conversion *work);
int sprite_texture_binding(const Conversion *work);
// Replaces the declaration of the sampler `name`, and each use, with the sprite's texture.
void adopt_sprite_texture(Conversion *work, Rewrite *rewrite, const char *name);

// creator3.c
void move_chunks(Conversion *work, Rewrite *rewrite);
void migrate_macro_tags(Conversion *work, Rewrite *rewrite);
void migrate_function_macros(Conversion *work, Rewrite *rewrite);
void update_bindings(Conversion *work, Rewrite *rewrite);
void update_deprecated_names(Conversion *work, Rewrite *rewrite);
void restore_standard_shading(Conversion *work, Rewrite *rewrite);
void pass_shadow_bias(Conversion *work, Rewrite *rewrite);

// engine_clashes.c
void include_what_moved_out(Conversion *work, Rewrite *rewrite);
void yield_to_engine(Conversion *work, Rewrite *rewrite);

// creator2.c
void replace_texture_macros(Conversion *work, Rewrite *rewrite);
void replace_main_texture(Conversion *work, Rewrite *rewrite);
void replace_creator2_names(Conversion *work, Rewrite *rewrite);
void replace_mesh_input(Conversion *work, Rewrite *rewrite);
void guard_local_block(Conversion *work, Rewrite *rewrite);

// manifest.c
void keep_state_defaults(Conversion *work, Rewrite *rewrite);
void update_property_keys(Conversion *work, Rewrite *rewrite);
void match_properties(Conversion *work, Rewrite *rewrite);

// old_glsl.c
void return_results(Conversion *work, Rewrite *rewrite);
void rename_new_keywords(Conversion *work, Rewrite *rewrite);
void modernise_glsl(Conversion *work, Rewrite *rewrite);
void split_block_members(Conversion *work, Rewrite *rewrite);
// Whether GLSL after ES 1.00 has taken the name that `word` declares.
bool declares_later_builtin(const Word *word);

// cocos2dx.c
// An effect around the two stages. Either may be NULL; a sprite's is then supplied.
Bytes wrap_in_effect(Arena *arena, const Source *vertex, const Source *fragment);
void replace_cocos2dx_uniforms(Conversion *work, Rewrite *rewrite);

// uniform_properties.c
void list_uniforms_as_properties(Conversion *work, Rewrite *rewrite);

// tasks.c
// Leaves a task for each uniform that has another type than it had `before`.
void find_retyped_uniforms(Conversion *work, const Rewrite *before);
// Adds the tasks that the steps left, and those that show in the result, to `findings`.
void report_tasks(Conversion *work, Diagnostics *findings);

// plain.c
void convert_plain(const Converter *converter, const Source *source, Converted *file);
