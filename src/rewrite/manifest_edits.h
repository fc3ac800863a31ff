// Edits to an effect's manifest, in the style of the YAML around them. An entry to add is the text
// `KEY: VALUE`, whose value is a scalar or in flow style.
#pragma once

#include "rewrite/code_edits.h"

void manifest_add(Rewrite *rewrite, const YamlNode *map, const Strings *entries);
void manifest_add_one(Rewrite *rewrite, const YamlNode *map, const char *entry);
// Does nothing to an entry that a merge key brought in.
void manifest_remove(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry);
// Returns false, and does nothing, when the entry shares its lines or holds an anchor.
bool manifest_comment_out(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry);
// Keeps any anchor on the node.
void manifest_replace(Rewrite *rewrite, const YamlNode *node, const char *text);
// Adds entries to the pass's `properties`, which it may lack.
void manifest_add_properties(Rewrite *rewrite, const Pass *pass, const Strings *entries);
// Keeps the name that materials and scripts use for a uniform that is now `new_name`, or the components
// `swizzle` of it. A pass without such a property gets one.
void manifest_retarget(Rewrite *rewrite, const Word *declared, const char *new_name, const char *swizzle);

enum { MOST_COMPONENTS = 16 };
// The YAML for one number, or for a list of several.
const char *manifest_numbers(Arena *arena, const double *numbers, size_t count);
// The YAML for a default of that type: `number` in every component, the identity, or a white texture.
const char *manifest_default(Arena *arena, Type type, double number);
