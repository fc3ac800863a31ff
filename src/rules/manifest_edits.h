// Edits to an effect's manifest, in the style of the YAML around them.
#pragma once

#include "rules/rewrite.h"

// Adds `KEY: VALUE` entries to a map. Each value must be a scalar or in flow style.
void manifest_add(Rewrite *rewrite, const YamlNode *map, const Strings *entries);
void manifest_add_one(Rewrite *rewrite, const YamlNode *map, const char *entry);
void manifest_remove(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry);
// Returns false when the entry shares its lines or holds an anchor.
bool manifest_comment_out(Rewrite *rewrite, const YamlNode *map, const YamlEntry *entry);
void manifest_replace(Rewrite *rewrite, const YamlNode *node, const char *text);
// Adds entries to the pass's `properties`, which it may lack.
void manifest_add_properties(Rewrite *rewrite, const Pass *pass, const Strings *entries);
// Keeps the name that materials and scripts use for a uniform that is now `new_name`, or the components
// `swizzle` of it. A pass without such a property gets one, with the default `fallback`.
void manifest_retarget(Rewrite *rewrite, const Word *declared, const char *new_name, const char *swizzle,
                       const char *fallback);
// The YAML for a default of that type with `number` in every component.
const char *manifest_default(Arena *arena, Type type, int number);
