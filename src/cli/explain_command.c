#include "cli/options.h"
#include "cli/output.h"
#include "report/rule_page.h"

static const char *format;

static const Option options[] = {
    {"output-format", 0, "FORMAT", "text (default) or json", .text = &format},
    {0},
};

static ExitStatus reject(Arena *arena, const char *selector) {
    Strings names = {0};
    for (size_t i = 0; i < all_rules_count; i++)
        VEC_PUSH(arena, &names, all_rules[i]->name);
    const char *nearest = text_nearest(selector, &names);
    complain("`%s` is not a rule or EFX code; %s", selector,
             nearest ? arena_printf(arena, "did you mean `%s`?", nearest) : "`ccfx explain` lists them");
    return EXIT_NOT_DONE;
}

static ExitStatus run(Arena *arena, const Strings *operands) {
    size_t as_json = 0;
    if (!parse_choice(arena, "--output-format", format, "text json", &as_json))
        return EXIT_NOT_DONE;
    VEC_EACH (const char *const, selector, operands)
        if (!rule_selector_exists(*selector))
            return reject(arena, *selector);
    Buffer text = {.arena = arena};
    json_t *rules = json_array();
    for (size_t i = 0; i < all_rules_count; i++) {
        bool is_asked = !operands->count;
        VEC_EACH (const char *const, selector, operands)
            is_asked |= rule_matches(all_rules[i], *selector);
        if (is_asked)
            json_array_append_new(rules, rule_json(all_rules[i]));
        if (is_asked && operands->count)
            write_rule_page(&text, all_rules[i]);
    }
    if (!operands->count)
        write_rule_list(&text);
    const char *json = json_finish(arena, json_pack("{si so}", "version", 1, "rules", rules));
    print_text(as_json ? json : buffer_text(&text));
    return EXIT_CLEAN;
}

const Command command_explain = {
    .name = "explain",
    .position = 6,
    .operands = "[RULE|EFXnnnn|all]",
    .summary = "Explain one rule, or list them all",
    .examples = "ccfx explain\nccfx explain legacy-texture-call\nccfx explain EFX2205",
    .options = options,
    .run = run,
};
