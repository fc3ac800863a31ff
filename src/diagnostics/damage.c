#include "diagnostics/damage.h"

#include "base/text.h"

const Rule rule_damaged_file = {
    .name = "damaged-file",
    .phase = PHASE_LINT,
    .severity = SEVERITY_WARNING,
    .summary = "The file is UTF-16, a Git LFS pointer, or has merge-conflict markers",
    .why = "Creator reads files as UTF-8 text. When the damage stops the import or the compile, this finding "
           "takes the place of those errors, with their phase and code.",
    .bad = {.file = "CCEffect %{\n<<<<<<< HEAD\n  name: dark\n=======\n  name: dim\n>>>>>>> rename\n  "
                    "techniques: []\n}%\n"},
    .good = {.file = "CCEffect %{\n  name: dim\n  techniques: []\n}%\n"},
};

Damage find_damage(const Source *source) {
    const char *text = source->text + source->start;
    Origin start = {.source = source, .offset = source->start};
    bool has_wide_letters =
        source->length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    if (text_starts_with(text, "\xFF\xFE") || text_starts_with(text, "\xFE\xFF") ||
        (!source->start && has_wide_letters))
        return (Damage){"the file is saved as UTF-16", "save it as UTF-8", start};
    if (text_starts_with(text, "version https://git-lfs"))
        return (Damage){"the file is a Git LFS pointer, not the content", "run `git lfs pull`", start};
    for (const char *marker = strstr(text, "<<<<<<< "); marker; marker = strstr(marker + 1, "<<<<<<< "))
        if (marker == text || is_line_end(marker[-1]))
            return (Damage){"the file has merge-conflict markers",
                            "resolve the conflict",
                            {.source = source, .offset = (uint32_t)(marker - source->text), .length = 7}};
    return (Damage){0};
}

void blame_damage(const Source *source, Diagnostics *findings) {
    Damage damage = find_damage(source);
    if (!damage.cause)
        return;
    const Diagnostic *worst = NULL;
    size_t kept = 0;
    VEC_EACH (Diagnostic *const, entry, findings) {
        const Diagnostic *finding = *entry;
        if (finding->severity == SEVERITY_ERROR && (!worst || finding->phase < worst->phase))
            worst = finding;
        if (finding->rule == &rule_damaged_file)
            findings->items[kept++] = *entry;
    }
    if (worst)
        findings->count = kept;
    Diagnostic *diagnostic = diagnose(findings, &rule_damaged_file, damage.origin, "%s", damage.cause);
    diagnostic_help(diagnostic, "%s", damage.cure);
    if (!worst)
        return;
    diagnostic->phase = worst->phase;
    diagnostic->efx = worst->efx;
    diagnostic->severity = SEVERITY_ERROR;
}
