// The edits that mend faults, which `check --fix` and `convert` share. Each function adds its edits to the
// rewrite, or none when it has no repair for what it finds.
#pragma once

#include "rewrite/code_edits.h"

// block_layout.c: blocks that std140 would pad.

// 4 for what std140 aligns as a vec4, 2 for a vec2, and 1 for a scalar.
size_t member_alignment(const Word *name);
// Orders the members from largest to smallest, each with its comments.
void reorder_block(Rewrite *rewrite, const Word *brace);
// Gives a member a type that needs no padding, and adapts its uses and its property. Returns whether
// materials and scripts can still set it as before.
bool widen_member(Rewrite *rewrite, const Word *name);

// block_form.c: what GLSL allows in a uniform block and the importer does not.

// Writes the value of a constant that is the whole length of an array, or a part of it.
void spell_out_length(Rewrite *rewrite, const Word *constant);
// Declares every member of the block always, unless two would then share a name.
void drop_member_conditions(Rewrite *rewrite, const Word *brace);
// Removes the name after a block, and from before each use of a member.
void drop_instance_name(Rewrite *rewrite, const Word *instance);
// Declares each name of a member such as `float a, b;` on its own, in every block.
void split_block_members(Rewrite *rewrite);

// slots.c

// Removes the `binding` or `location` whose value is `number`, so that the importer assigns one.
void drop_written_slot(Rewrite *rewrite, const Word *number);

// loose_uniforms.c

// Moves every uniform that is no sampler into a block. Returns whether nothing but the place changed.
bool gather_loose_uniforms(Rewrite *rewrite);

// names.c

// Whether the word declares a name that GLSL after ES 1.00 keeps for itself.
bool declares_taken_name(const Word *word);
// Whether a chunk of the user's, which the edits would not reach, mentions the name.
bool is_shared_with_chunks(const Rewrite *rewrite, Atom name);
// Renames what the file declares under that name, to `wanted` or if that is NULL to something similar. An
// effect's uniform keeps its old name as a property. Returns the new name, or NULL for no edit.
const char *rename_declared(Rewrite *rewrite, Atom name, const char *wanted);

// directives.c

// Turns an `#extension` at `hash` into `#pragma extension`, which the importer puts on top.
void hoist_extension(Rewrite *rewrite, const Word *hash);
// Turns `#define name other` into `#pragma define`, which the importer sees through.
void expose_alias(Rewrite *rewrite, Atom name);

// entries.c

// Turns each `main` of the stage into an entry function that returns the stage's result, and gives
// `gl_FragColor` a variable wherever else it is used.
void return_stage_result(Rewrite *rewrite, Stage stage);

// initializers.c

// Moves the initialisers of the globals that are not constant to the start of the entry functions.
void defer_initializers(Rewrite *rewrite);

// literals.c

// Writes as floats the whole numbers that an operator, call, `return` or declared name at `word` is given.
// Leaves alone any whose change could turn a whole division into a fractional one.
void make_operands_float(Rewrite *rewrite, const Word *word);

// loop_caps.c

// The comment on every capped loop is this, then the cap.
#define LOOP_CAP_REMARK "// capped at "
// Gives the loop whose header holds `word`, or else the one that declares it, a constant cap and a `break`.
void cap_loop(Rewrite *rewrite, const Word *word);
