// Reads `ccfx-ignore` comments, and drops the findings that they silence.
#include "check/suppression.h"

#include "base/table.h"
#include "base/text.h"
#include "check/settings.h"

const Rule rule_unused_suppression = {
    .name = "unused-suppression",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .off_by_default = true,
    .summary = "A `ccfx-ignore` comment silences nothing",
    .why = "It would hide the next real fault on its line. This is off by default, because a comment may be "
           "meant for a target or variant that a given run does not check.",
    .bad = {.body = "for (int i = 0; i < 4; i++) color *= 0.9; // ccfx-ignore loop-never-runs"},
    .good = {.body = "for (int i = 0; i < 0; i++) color *= 0.9; // ccfx-ignore loop-never-runs"},
};

const Rule rule_invalid_suppression = {
    .name = "invalid-suppression",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "A `ccfx-ignore` comment names something that is not a rule",
    .why = "After the marker come rule names, EFX codes or phases. Put `--` before a reason.",
    .bad = {.body = "for (int i = 0; i < 0; i++) color *= 0.9; // ccfx-ignore switched off"},
    .good = {.body =
                 "for (int i = 0; i < 0; i++) color *= 0.9; // ccfx-ignore loop-never-runs -- switched off"},
};

// One rule that a comment names.
typedef struct Suppression {
    Origin origin;
    const char *selector; // NULL means every rule
    bool used;
    struct Suppression *next; // for the same line, or likewise for the whole file
} Suppression;

enum { WHOLE_FILE = 0 };

typedef struct {
    VEC(Suppression *) all;
    Map by_line;        // and under WHOLE_FILE
    Table seen;         // each line and selector, so that a repeat counts as unused
    uint32_t next_code; // the line that the latest run of comments stands above
} Suppressions;

static size_t comment_opener_length(const char *line, size_t end) {
    if (end >= 2 && line[end - 2] == '/' && (line[end - 1] == '/' || line[end - 1] == '*'))
        return 2;
    return end && line[end - 1] == '#';
}

static bool holds_only_a_comment(const char *line) {
    line += strspn(line, " \t");
    const char *block_end = text_starts_with(line, "/*") ? line + strcspn(line, "\r\n") : NULL;
    bool is_block_comment = block_end && block_end[-1] == '/' && block_end[-2] == '*';
    bool is_yaml_comment = text_starts_with(line, "# ") || text_starts_with(line, "#" SUPPRESSION_MARKER);
    return is_line_end(*line) || text_starts_with(line, "//") || is_block_comment || is_yaml_comment;
}

static uint32_t next_code_line(const Source *source, uint32_t line) {
    do
        line++;
    while (line < source->lines.count && holds_only_a_comment(source_line_text(source, line).data));
    return line;
}

// The text after the marker, up to a reason that is marked as one.
static char *selector_text(Arena *arena, const char *text) {
    text += strspn(text, " \t:");
    char *list = arena_strndup(arena, text, strcspn(text, "\r\n*#:"));
    const char *const ends[] = {"--", "//"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        char *end = strstr(list, ends[i]);
        if (end)
            *end = '\0';
    }
    for (char *separator = strpbrk(list, "[]\t"); separator; separator = strpbrk(separator, "[]\t"))
        *separator = ' ';
    return list;
}

// The selectors that mean many rules are also ordinary words.
static bool could_be_prose(const char *word) {
    return text_equal_ignoring_case(word, "all") || text_in_list(word, "import compile lint");
}

// A word that is no selector is a misspelling when commas set it apart, and otherwise a sign that a reason
// has begun. Only the first such word is returned. No word of a reason is, and none that could start one.
static Strings read_selectors(Arena *arena, const char *text) {
    Strings items = text_split(arena, selector_text(arena, text), ',');
    Strings selectors = {0};
    bool has_wrong_name = false;
    VEC_EACH (const char *const, item, &items) {
        Strings words = text_split(arena, *item, ' ');
        size_t known = 0;
        while (known < words.count && rule_selector_exists(words.items[known]))
            known++;
        bool is_doubtful = has_wrong_name || known < words.count;
        for (size_t i = 0; i < known && !(is_doubtful && could_be_prose(words.items[i])); i++)
            VEC_PUSH(arena, &selectors, words.items[i]);
        if (known < words.count && !has_wrong_name)
            VEC_PUSH(arena, &selectors, words.items[known]);
        if (known < words.count && words.count > 1)
            break;
        has_wrong_name = is_doubtful;
    }
    return selectors;
}

static void add_suppression(Arena *arena, Suppressions *found, uint32_t line, Origin origin,
                            const char *selector) {
    Suppression *suppression = ARENA_NEW(arena, Suppression);
    *suppression =
        (Suppression){.origin = origin, .selector = selector, .next = map_get(&found->by_line, line)};
    VEC_PUSH(arena, &found->all, suppression);
    bool can_match = !selector || rule_selector_exists(selector);
    if (can_match && table_add(arena, &found->seen, text_pair_key(selector ? selector : "", line, 0)))
        map_put(arena, &found->by_line, line, suppression);
}

static void read_comment(Arena *arena, Suppressions *found, const Source *source, const char *marker) {
    bool is_file_wide = text_starts_with(marker, SUPPRESSION_MARKER "-file");
    Origin origin = {.source = source,
                     .offset = (uint32_t)(marker - source->text),
                     .length =
                         (uint32_t)strlen(is_file_wide ? SUPPRESSION_MARKER "-file" : SUPPRESSION_MARKER)};
    uint32_t line = source_line(source, origin.offset);
    const char *start = source_line_text(source, line).data;
    size_t before = (size_t)(marker - start);
    while (before && is_space(start[before - 1]))
        before--;
    size_t opener = comment_opener_length(start, before);
    const char *rest = marker + origin.length;
    if (!opener || *rest == '-' || is_word_byte(*rest))
        return;
    bool stands_alone =
        strspn(start, " \t") == before - opener && (start[before - 1] != '*' || holds_only_a_comment(start));
    if (stands_alone) {
        found->next_code = found->next_code > line ? found->next_code : next_code_line(source, line);
        line = found->next_code;
    }
    Strings selectors = read_selectors(arena, rest);
    if (!selectors.count)
        VEC_PUSH(arena, &selectors, NULL);
    VEC_EACH (const char *const, selector, &selectors)
        add_suppression(arena, found, is_file_wide ? WHOLE_FILE : line, origin, *selector);
}

static Suppressions *read_suppressions(Arena *arena, const Source *source) {
    Suppressions *found = ARENA_NEW(arena, Suppressions);
    for (const char *marker = strstr(source->text, SUPPRESSION_MARKER); marker;
         marker = strstr(marker + strcspn(marker, "\r\n"), SUPPRESSION_MARKER))
        read_comment(arena, found, source, marker);
    return found;
}

static Suppressions *suppressions_of(Arena *arena, Map *by_source, const Source *source) {
    if (!map_get(by_source, (uintptr_t)source))
        map_put(arena, by_source, (uintptr_t)source, read_suppressions(arena, source));
    return map_get(by_source, (uintptr_t)source);
}

static bool silences(const Suppressions *suppressions, uint32_t line, const Diagnostic *finding,
                     bool only_by_name) {
    bool silenced = false;
    for (Suppression *suppression = map_get(&suppressions->by_line, line); suppression;
         suppression = suppression->next) {
        bool matches = (suppression->selector || !only_by_name) &&
                       finding_answers_to(finding, suppression->selector ? suppression->selector : "all");
        suppression->used |= matches;
        silenced |= matches;
    }
    return silenced;
}

static bool is_silenced(Arena *arena, Map *by_source, const Source *input, const Diagnostic *finding) {
    Origin origin = finding->origin;
    const Suppressions *local = suppressions_of(arena, by_source, origin.source);
    if (silences(local, source_line(origin.source, origin.offset), finding, false))
        return true;
    VEC_EACH (const Note, note, &finding->notes) {
        const Source *source = note->origin.source;
        if (silences(suppressions_of(arena, by_source, source), source_line(source, note->origin.offset),
                     finding, true))
            return true;
    }
    return silences(local, WHOLE_FILE, finding, false) ||
           silences(suppressions_of(arena, by_source, input), WHOLE_FILE, finding, false);
}

static void report_idle(const Suppression *suppression, Diagnostics *findings) {
    const char *selector = suppression->selector;
    if (selector && !rule_selector_exists(selector))
        diagnostic_help(diagnose(findings, &rule_invalid_suppression, suppression->origin,
                                 "`%s` is not a rule", selector),
                        "`ccfx explain` lists the rules; put `--` before a reason");
    else if (selector)
        diagnose(findings, &rule_unused_suppression, suppression->origin,
                 "there is no `%s` finding to silence here", selector);
    else
        diagnose(findings, &rule_unused_suppression, suppression->origin, "this comment silences nothing");
}

void apply_suppressions(const Source *input, TargetSet asked, Diagnostics *findings) {
    Arena scratch = {0};
    Map by_source = {0};
    size_t kept = 0;
    VEC_EACH (Diagnostic *const, finding, findings)
        if (!is_silenced(&scratch, &by_source, input, *finding))
            findings->items[kept++] = *finding;
    findings->count = kept;

    const Suppressions *own = suppressions_of(&scratch, &by_source, input);
    VEC_EACH (Suppression *const, suppression, &own->all)
        if (!(*suppression)->used)
            report_idle(*suppression, findings);
    for (size_t i = kept; i < findings->count; i++)
        findings->items[i]->targets = asked;
    diagnostics_sort(findings);
    arena_release(&scratch);
}
