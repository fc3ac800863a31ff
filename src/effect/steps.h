// The steps of the import, in the order that effect.c runs them. Private to this folder.
#pragma once

#include "effect/effect.h"

// The work on one stage. `code` is rewritten by each step.
typedef struct {
    Effect *effect;
    ExpandedStage *expansion;
    Diagnostics *diagnostics;
    Arena *arena; // for what is not kept
    Tokens code;
    size_t produced_tokens, produced_bytes;
} ExpandContext;

// Counts text against the limit on one program. False once anything has been refused.
bool expanding_charge(ExpandContext *work, TokenSpan added, Origin cause);

// Where the name is in a macro that the importer expands itself, if its definition starts at `hash`; else 0.
// That is `#pragma define`, or `#define` where has_old_macros holds.
size_t defined_name_position(const ExpandContext *work, TokenSpan code, size_t hash);

// Before Creator 3.5 the importer expands `#define`, and `#pragma define` is what is now `define-meta`.
bool has_old_macros(const Engine *engine);

// blocks.c: finds the manifest and the programs.
void read_blocks(Effect *effect, Diagnostics *diagnostics);
// creator2.c: sets `is_creator2_2` and `bare_block_ends` in an effect of Creator 2.
void detect_creator2_2(Effect *effect);
// rules/manifest_shape.c: whether the manifest has its lists and maps where the importer needs them.
void check_manifest_shape(const YamlNode *manifest, Diagnostics *diagnostics);

// Each of these returns false when the stage cannot be expanded further.
bool expand_includes(ExpandContext *work, const char *program_name);
bool expand_subpass_pragmas(ExpandContext *work);
bool expand_pragma_constants(ExpandContext *work);
bool expand_pragma_functions(ExpandContext *work);
bool remove_dead_functions(ExpandContext *work);

// expand/pragmas.c: indexes the directives and reads the pragmas that belong to the stage alone.
void read_pragmas(ExpandContext *work);
// reflect/declarations.c
void read_declarations(ExpandContext *work);
// reflect/macros.c, reflect/resources.c: what the stages make together.
void collect_macros(Arena *arena, Program *program, const ExpandedStage *stage, Diagnostics *diagnostics);
// `version` is the engine's, or NULL.
void collect_resources(Arena *arena, Program *program, const char *version, Diagnostics *diagnostics);
// The number in a hand-written `binding =` or `location =`, or NULL.
const Token *declaration_written_slot(const ExpandedStage *stage, const Declaration *declaration);

// lower/, expand/versions.c
Tokens lower_to_glsl1(Arena *arena, Program *program, Stage stage, Diagnostics *diagnostics);
Tokens lower_to_glsl3(Arena *arena, const ExpandedStage *stage);
Tokens lower_to_glsl4(Arena *arena, const Program *program, Stage stage);
// Resolves constant conditionals, drops pragmas and puts the extension directives on top.
void finish_for_version(Arena *arena, Tokens *code, const ExpandedStage *stage, int version,
                        const ExtensionPragma *extra);
// Whether the constant conditionals can be resolved for every version.
bool check_version_conditionals(Arena *arena, const ExpandedStage *stage, Diagnostics *diagnostics);
// glsl1_rules.c: returns false when the text cannot be compiled.
bool check_glsl1_text(const Program *program, Stage stage, TokenSpan text, Diagnostics *diagnostics);

// rules/passes.c, rules/properties.c
void check_pass_state(const Pass *pass, Diagnostics *diagnostics);
void check_pass_properties(const Pass *pass, Diagnostics *diagnostics);

extern const Rule rule_importer_failure;
