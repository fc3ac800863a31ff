#include "cli/output.h"

#include "base/thread.h"
#include "cli/options.h"
#include "report/text_report.h"

#include <stdlib.h>
#include <unistd.h>

__attribute__((format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                             va_list arguments) {
    Arena arena = {0};
    const char *message = arena_vprintf(&arena, format, arguments);
    fprintf(stderr, "%s%s\n", prefix, text_printable(&arena, message, strlen(message)));
    arena_release(&arena);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(use_colour(stderr) ? "ccfx: \033[1;31merror\033[0m: " : "ccfx: error: ", format, arguments);
    va_end(arguments);
}

void remark(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

static bool variable_is_set(const char *name) {
    const char *value = getenv(name);
    return value && *value;
}

bool use_colour(FILE *stream) {
    const char *choice = shared_options.colour;
    if (choice && !text_equal(choice, "auto"))
        return text_equal(choice, "always");
    return !variable_is_set("NO_COLOR") && (variable_is_set("FORCE_COLOR") || isatty(fileno(stream)));
}

bool emit(Arena *arena, const char *path, Bytes content) {
    if (!path || text_equal(path, "-")) {
        fwrite(content.data, 1, content.length, stdout);
        return true;
    }
    const char *error = file_write(arena, path, content, NULL);
    if (error)
        complain("%s", error);
    return !error;
}

void print_text(const char *text) {
    fputs(text, stdout);
}

ExitStatus print_findings(Arena *arena, const Diagnostics *diagnostics) {
    Buffer text = {.arena = arena};
    VEC_EACH (Diagnostic *const, diagnostic, diagnostics)
        write_finding(&text, *diagnostic, use_colour(stderr));
    fputs(buffer_text(&text), stderr);
    if (!diagnostics->refusal)
        return diagnostics_count(diagnostics, SEVERITY_ERROR) ? EXIT_FINDINGS : EXIT_CLEAN;
    complain("%s", diagnostics->refusal);
    return EXIT_NOT_DONE;
}

void show_progress(size_t done, size_t total) {
    static const double quiet_seconds = 0.5;
    static double started;
    static bool shown;
    if (done == 1)
        started = clock_seconds();
    if (!isatty(fileno(stderr)))
        return;
    if (done < total && clock_seconds() - started > quiet_seconds) {
        fprintf(stderr, "\rChecking %zu of %zu files", done, total);
        shown = true;
    } else if (shown && done == total) {
        fputs("\r\033[K", stderr);
        shown = false;
    }
}
