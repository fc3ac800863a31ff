#include "check/suppression.h"

#include "base/map.h"
#include "base/text.h"
#include "check/settings.h"

#define MARKER "ccfx-ignore"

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

typedef struct Suppression {
    Origin origin;
    Strings selectors; // empty means every rule
    bool used;
    struct Suppression *next; // for the same line, or likewise for the whole file
} Suppression;

typedef struct {
    VEC(Suppression *) all;
    Map by_line; // line 0 holds those for the whole file
} Suppressions;

static size_t comment_opener_length(const char *line, size_t end) {
    if (end >= 2 && line[end - 2] == '/' && (line[end - 1] == '/' || line[end - 1] == '*'))
        return 2;
    return end && line[end - 1] == '#';
}

static uint32_t next_code_line(const Source *source, uint32_t line) {
    for (line++; line < source->lines.count; line++) {
        const char *text = source_line_text(source, line).data;
        text += strspn(text, " \t");
        if (!is_line_end(*text) && !text_starts_with(text, "//") && !text_starts_with(text, "# "))
            break;
    }
    return line;
}

static Strings read_selectors(Arena *arena, const char *text) {
    char *list = arena_strndup(arena, text, strcspn(text, "\r\n*"));
    char *reason = strstr(list, "--");
    if (reason)
        *reason = '\0';
    for (char *separator = strpbrk(list, ",:[]\t"); separator; separator = strpbrk(separator, ",:[]\t"))
        *separator = ' ';
    return text_split(arena, list, ' ');
}

static Suppressions *read_suppressions(Arena *arena, const Source *source) {
    Suppressions *found = ARENA_NEW(arena, Suppressions);
    for (const char *marker = strstr(source->text, MARKER); marker;
         marker = strstr(marker + strcspn(marker, "\r\n"), MARKER)) {
        uint32_t offset = (uint32_t)(marker - source->text);
        uint32_t line = source_line(source, offset);
        const char *start = source_line_text(source, line).data;
        size_t before = (size_t)(marker - start);
        while (before && is_space(start[before - 1]))
            before--;
        size_t opener = comment_opener_length(start, before);
        bool is_file_wide = text_starts_with(marker, MARKER "-file");
        size_t length = strlen(is_file_wide ? MARKER "-file" : MARKER);
        if (!opener || marker[length] == '-' || is_word_byte(marker[length]))
            continue;
        if (strspn(start, " \t") == before - opener)
            line = next_code_line(source, line);
        Suppression *suppression = ARENA_NEW(arena, Suppression);
        *suppression =
            (Suppression){.origin = {.source = source, .offset = offset, .length = (uint32_t)length},
                          .selectors = read_selectors(arena, marker + length),
                          .next = map_get(&found->by_line, is_file_wide ? 0 : line)};
        map_put(arena, &found->by_line, is_file_wide ? 0 : line, suppression);
        VEC_PUSH(arena, &found->all, suppression);
    }
    return found;
}

static Suppressions *suppressions_of(Arena *arena, Map *by_source, const Source *source) {
    if (!map_get(by_source, (uintptr_t)source))
        map_put(arena, by_source, (uintptr_t)source, read_suppressions(arena, source));
    return map_get(by_source, (uintptr_t)source);
}

static bool silences(const Suppressions *suppressions, uint32_t line, const Diagnostic *finding) {
    bool silenced = false;
    for (Suppression *suppression = map_get(&suppressions->by_line, line); suppression;
         suppression = suppression->next) {
        if (suppression->selectors.count && !finding_matches_any(finding, &suppression->selectors))
            continue;
        suppression->used = silenced = true;
    }
    return silenced;
}

static void report_idle(const Suppression *suppression, Diagnostics *findings) {
    VEC_EACH (const char *const, selector, &suppression->selectors) {
        if (rule_selector_exists(*selector))
            continue;
        diagnostic_help(diagnose(findings, &rule_invalid_suppression, suppression->origin,
                                 "`%s` is not a rule", *selector),
                        "`ccfx explain` lists the rules; put `--` before a reason");
        return;
    }
    if (!suppression->used)
        diagnose(findings, &rule_unused_suppression, suppression->origin, "this comment silences nothing");
}

void apply_suppressions(const Source *input, TargetSet asked, Diagnostics *findings) {
    Arena scratch = {0};
    Map by_source = {0};
    const Suppressions *own = suppressions_of(&scratch, &by_source, input);
    size_t kept = 0;
    VEC_EACH (Diagnostic *const, entry, findings) {
        const Diagnostic *finding = *entry;
        const Suppressions *local = suppressions_of(&scratch, &by_source, finding->origin.source);
        bool on_line = silences(local, source_line(finding->origin.source, finding->origin.offset), finding);
        if (!on_line && !silences(local, 0, finding) && !silences(own, 0, finding))
            findings->items[kept++] = *entry;
    }
    findings->count = kept;
    VEC_EACH (Suppression *const, suppression, &own->all)
        report_idle(*suppression, findings);
    for (size_t i = kept; i < findings->count; i++)
        findings->items[i]->targets = asked;
    diagnostics_sort(findings);
    arena_release(&scratch);
}
