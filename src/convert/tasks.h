// What a conversion leaves for a person, each with its line in the result. Private to this folder.
#pragma once

#include "convert/conversion.h"

extern const Rule rule_conversion_task;

// From the name of each uniform to the text of its type.
Map uniform_types(const Conversion *work);
// Leaves a task for each uniform whose type is no longer the one that it had `before`.
void find_retyped_uniforms(Conversion *work, const Map *before);
// Adds the tasks that were left, and those that show in the text as it now is, to `findings`.
void report_tasks(Conversion *work, Diagnostics *findings);
