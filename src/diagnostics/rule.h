// What a rule is. Define one at file scope, beside the code that finds its fault, as
//     const Rule rule_some_name = {...};
// The build collects every such line into the registry.
#pragma once

#include "base/vec.h"

#include <stdbool.h>
#include <stddef.h>

// Starts a comment that silences a rule.
#define SUPPRESSION_MARKER "ccfx-ignore"

typedef enum {
    PHASE_IMPORT,  // the editor rejects the file
    PHASE_COMPILE, // a driver rejects a variant
    PHASE_LINT,    // it builds, but is wrong, fragile or slow
} Phase;

// The zero value is SEVERITY_ERROR.
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

struct Rewrite;
struct SyntaxToken;

// Adds to a rewrite (rewrite/rewrite.h) the edits that fix the fault at a token. It adds none when it has no
// fix, or is in doubt. It marks the edits as unsafe, with rewrite_risk, unless they keep the meaning.
typedef void FixFunction(struct Rewrite *rewrite, const struct SyntaxToken *at);

// The parts of a small effect that matter to a rule; the tests supply the rest (docs/architecture.md).
typedef struct {
    const char *pass;      // keys of the pass
    const char *vert;      // the vertex program
    const char *frag;      // the fragment program
    const char *body;      // statements of the fragment entry, which has `vec4 color` and returns it
    const char *material;  // JSON members of a material that uses the effect
    const char *component; // JSON members of a component that has the material, in a scene
    const char *texture;   // JSON members of the settings of the component's image
    const char *script;    // statements of a script on the component's node
    const char *file;      // a whole file, in place of all the above
    const char *extension; // of `file`, when it is not an effect
} RuleExample;

// For the `vert` of an example that must write a varying.
#define EXAMPLE_VERTEX_ENTRY(statement)                                                                      \
    "vec4 vert() {\n  v_uv = a_texCoord;\n  " statement "\n  return vec4(a_position, 1.0);\n}"

typedef struct {
    const char *name;
    Phase phase;
    Severity severity; // of a lint; other phases follow the policy in docs/commands.md
    const char *efx;   // the importer's code for this fault
    bool off_by_default;
    bool hides_faults; // its error means that a file could not be read, so only its own name turns it off
    const char *summary;
    const char *why;
    const char *flags; // what `ccfx check` needs to show the fault in `bad`
    FixFunction *fix;  // NULL when it has none
    RuleExample bad, good;
} Rule;

// The registry, sorted by name.
extern const Rule *const all_rules[];
extern const size_t all_rules_count;

// Whether `selector` is the rule's name, EFX code or phase, or "all".
bool rule_matches(const Rule *rule, const char *selector);
bool rule_matches_any(const Rule *rule, const Strings *selectors);
// Whether `selector` matches any rule.
bool rule_selector_exists(const char *selector);
Strings rule_names(Arena *arena);
// For a selector that matches none: the nearest name as a question, or else where to look.
const char *rule_selector_advice(Arena *arena, const char *selector);

const char *phase_name(Phase phase);
const char *severity_name(Severity severity);
