// One fault is one finding, however many passes, variants and targets show it.
#pragma once

#include "diagnostics/diagnostic.h"

// Copies the findings to `merged`, sorted and in the form that users see: follow-on errors are dropped,
// trails become notes, and a finding without targets gets `asked`.
void merge_findings(const Diagnostics *found, TargetSet asked, Diagnostics *merged);
