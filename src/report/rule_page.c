// Writes a rule's page, for `ccfx explain` and docs/rules.md.
#include "report/rule_page.h"

enum { PAGE_WIDTH = 100 };

typedef struct {
    const char *key, *title, *text;
} ExampleSection;

typedef struct {
    ExampleSection items[9];
} Parts;

static Parts parts_of(const RuleExample *example) {
    return (Parts){{{"pass", "# in the pass", example->pass},
                    {"vert", "// in the vertex program", example->vert},
                    {"frag", "// in the fragment program", example->frag},
                    {"body", "// in the fragment entry", example->body},
                    {"material", "// in the material", example->material},
                    {"component", "// in the scene's component", example->component},
                    {"texture", "// in the image's .meta file", example->texture},
                    {"script", "// in a script of the node", example->script},
                    {"file", NULL, example->file}}};
}

static void write_wrapped(Buffer *out, const char *text) {
    Strings words = text_split(out->arena, text, ' ');
    size_t column = 0;
    VEC_EACH (const char *, word, &words) {
        bool breaks = column + 1 + strlen(*word) > PAGE_WIDTH;
        if (column) {
            buffer_putc(out, breaks ? '\n' : ' ');
            column = breaks ? 0 : column + 1;
        }
        buffer_puts(out, *word);
        column += strlen(*word);
    }
    buffer_puts(out, "\n\n");
}

static void write_example(Buffer *out, const char *heading, const RuleExample *example) {
    Parts parts = parts_of(example);
    buffer_puts(out, heading);
    if (example->extension)
        buffer_printf(out, ", in a `%s` file", example->extension);
    buffer_puts(out, ":\n\n");
    for (const ExampleSection *part = parts.items; part < parts.items + COUNT_OF(parts.items); part++) {
        if (!part->text)
            continue;
        if (part->title)
            buffer_printf(out, "    %s\n", part->title);
        Strings lines = text_split(out->arena, part->text, '\n');
        VEC_EACH (const char *, line, &lines)
            buffer_printf(out, "    %s\n", *line);
    }
    buffer_putc(out, '\n');
}

static const char *standing(Arena *arena, const Rule *rule) {
    const char *detail = rule->off_by_default        ? "off"
                         : rule->phase == PHASE_LINT ? severity_name(rule->severity)
                                                     : rule->efx;
    return arena_printf(arena, "%s%s%s", phase_name(rule->phase), detail ? ", " : "", detail ? detail : "");
}

void write_rule_page(Buffer *out, const Rule *rule) {
    buffer_printf(out, "## %s\n\n", rule->name);
    write_wrapped(out, arena_printf(out->arena, "%s (%s).", rule->summary, standing(out->arena, rule)));
    write_wrapped(out, rule->why);
    if (rule->flags)
        buffer_printf(out, "Seen with `ccfx %s%s`.\n\n", *rule->flags == '-' ? "check " : "", rule->flags);
    write_example(out, "Bad", &rule->bad);
    write_example(out, "Good", &rule->good);
}

void write_rule_list(Buffer *out) {
    for (size_t i = 0; i < all_rules_count; i++)
        buffer_printf(out, "%-28s %-17s %s\n", all_rules[i]->name, standing(out->arena, all_rules[i]),
                      all_rules[i]->summary);
}

void write_rule_index(Buffer *out) {
    for (Phase phase = PHASE_IMPORT; phase <= PHASE_LINT; phase++) {
        buffer_printf(out, "## The %s phase\n\n| Rule | Kind | Fault |\n|---|---|---|\n", phase_name(phase));
        for (const Rule *const *rule = all_rules; rule < all_rules + all_rules_count; rule++)
            if ((*rule)->phase == phase)
                buffer_printf(out, "| [%s](#%s) | %s | %s |\n", (*rule)->name, (*rule)->name,
                              standing(out->arena, *rule), (*rule)->summary);
        buffer_putc(out, '\n');
    }
}

static json_t *example_json(const RuleExample *example) {
    Parts parts = parts_of(example);
    json_t *object = json_pack("{ss*}", "extension", example->extension);
    for (const ExampleSection *part = parts.items; part < parts.items + COUNT_OF(parts.items); part++)
        if (part->text)
            json_object_set_new(object, part->key, json_string(part->text));
    return object;
}

json_t *rule_json(const Rule *rule) {
    return json_pack("{ss ss ss ss? sb ss ss ss? so so}", "rule", rule->name, "phase",
                     phase_name(rule->phase), "severity", severity_name(rule->severity), "efx", rule->efx,
                     "onByDefault", !rule->off_by_default, "summary", rule->summary, "why", rule->why,
                     "flags", rule->flags, "bad", example_json(&rule->bad), "good",
                     example_json(&rule->good));
}
