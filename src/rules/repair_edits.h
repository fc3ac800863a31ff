// The edits behind the repairs, which `check --fix` and `convert` share. Each function adds its edits to the
// rewrite, or none when it has no repair for what it finds.
#pragma once

#include "rules/rewrite.h"

// block_repairs.c
// The `{` of the uniform block that the word is directly in, or NULL.
const Word *uniform_block_around(const Word *word);
// Orders the members from largest to smallest, each with its comments.
void reorder_block(Rewrite *rewrite, const Word *brace);
// Gives a member that std140 would pad a type that it does not, and adapts its uses and its property.
// Returns whether materials and scripts can still set it as before.
bool widen_member(Rewrite *rewrite, const Word *name);

// The comments that belong to a declaration which has its lines to itself.
typedef struct {
    bool stands_alone;
    uint32_t start, end; // of the declaration and its comments
    Strings above;
    const char *beside; // with the space before it; "" when there is none
} Remarks;
Remarks remarks_around(const Rewrite *rewrite, const Word *first, const Word *last);
// 4 for what std140 aligns as a vec4, 2 for a vec2, and 1 for a scalar.
size_t member_alignment(const Word *type, bool is_array);

// block_form_repairs.c
// Writes the numbers for a constant that is the length of an array.
void spell_out_length(Rewrite *rewrite, const Word *constant);
// Declares every member of the block always, unless two would then share a name.
void drop_member_conditions(Rewrite *rewrite, const Word *brace);
// Removes the name after a block, and from before each use of a member.
void drop_instance_name(Rewrite *rewrite, const Word *instance);

// uniform_repairs.c
// Moves every uniform that is no sampler into a block. Returns whether nothing but the place changed.
bool gather_loose_uniforms(Rewrite *rewrite);

// name_repairs.c
// Renames what the file declares under that name. A uniform keeps its old name as a property.
void rename_declared(Rewrite *rewrite, Atom name);
// Turns the directive at `hash` into `#pragma extension`.
void hoist_extension(Rewrite *rewrite, const Word *hash);
// Turns `#define name other` into `#pragma define`, which the importer sees through.
void expose_alias(Rewrite *rewrite, Atom name);

// entry_repairs.c
// Turns each `main` of the stage into an entry function that returns the stage's result, and gives
// `gl_FragColor` a variable wherever else it is used.
void return_stage_result(Rewrite *rewrite, Stage stage);
// Moves the initialisers of the globals that are not constant to the start of the entry function.
void defer_initializers(Rewrite *rewrite, const Part *part);

// loop_repairs.c
enum { LOOP_CAP = 128 };
// The comment on every capped loop starts with this.
#define LOOP_CAP_REMARK "// capped at "
// Gives the loop whose header holds `word`, or else the one that declares it, a constant cap and a `break`.
void cap_loop(Rewrite *rewrite, const Word *word);
