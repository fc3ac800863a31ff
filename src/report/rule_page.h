// The pages of `ccfx explain`, made from the registry.
#pragma once

#include "base/json.h"
#include "base/text.h"
#include "diagnostics/rule.h"

// Markdown that also reads well in a terminal.
void write_rule_page(Buffer *out, const Rule *rule);
// One line for each rule.
void write_rule_list(Buffer *out);
// The same as Markdown tables, which link to the pages.
void write_rule_index(Buffer *out);
json_t *rule_json(const Rule *rule);
