// Changes a manifest's text so that libyaml reads it as js-yaml does.
#include "yaml/prepare.h"

#include <stdio.h>
#include <yaml.h>

// Enough of YAML's context to know when a `:` or an anchor is syntax and not text.
typedef struct {
    PreparedYaml *out;
    int flow_depth;
    char quote;
    bool escaped, in_anchor, in_comment;
    bool at_node_start;
} Preparer;

static void emit(Preparer *preparer, const char *bytes, size_t size, uint32_t offset) {
    buffer_append(&preparer->out->text, bytes, size);
    VEC_PUSH(preparer->out->text.arena, &preparer->out->offsets, offset);
}

static void emit_ascii(Preparer *preparer, const char *text, uint32_t offset) {
    for (; *text; text++)
        emit(preparer, text, 1, offset);
}

static bool is_flow_indicator(char byte) {
    return byte && strchr(",[]{}", byte);
}

static void follow_quoted(Preparer *preparer, char byte, char next) {
    if (preparer->escaped)
        preparer->escaped = false;
    else if (preparer->quote == '"' ? byte == '\\' : byte == '\'' && next == '\'')
        preparer->escaped = true;
    else if (byte == preparer->quote)
        preparer->quote = '\0';
}

static void follow(Preparer *preparer, char previous, char byte, char next) {
    bool in_flow = preparer->flow_depth > 0;
    bool starts_node = preparer->at_node_start;
    if (preparer->quote) {
        follow_quoted(preparer, byte, next);
    } else if (is_line_end(byte)) {
        preparer->in_comment = false;
        preparer->at_node_start |= !in_flow;
    } else if (preparer->in_comment || (byte == '#' && is_space(previous))) {
        preparer->in_comment = true;
    } else if ((byte == '[' || byte == '{') && (starts_node || in_flow)) {
        preparer->flow_depth++;
        preparer->at_node_start = true;
    } else if (in_flow && is_flow_indicator(byte)) {
        preparer->flow_depth -= byte != ',';
        preparer->at_node_start = byte == ',';
    } else if (starts_node && (byte == '&' || byte == '*')) {
        preparer->in_anchor = true;
    } else if (starts_node && (byte == '"' || byte == '\'')) {
        preparer->quote = byte;
        preparer->at_node_start = false;
    } else if (byte == ':') {
        preparer->at_node_start = is_space(next) || (in_flow && is_flow_indicator(next));
    } else if (!is_space(byte)) {
        preparer->at_node_start = starts_node && byte == '-' && is_space(next);
    }
}

// libyaml breaks lines at these, and js-yaml does not.
static bool is_unicode_line_break(int code_point) {
    return code_point == 0x85 || code_point == 0x2028 || code_point == 0x2029;
}

PreparedYaml yaml_prepare(Arena *arena, Origin range, YamlFlavour flavour) {
    PreparedYaml out = {.range = range, .text = {.arena = arena}};
    Preparer preparer = {.out = &out, .at_node_start = true};
    const char *text = range.source->text;
    uint32_t end = origin_end(range);
    for (uint32_t at = range.offset, size = 1; at < end; at += size) {
        int code_point = 0;
        size = (uint32_t)text_decode(text + at, end - at, &code_point);
        char byte = text[at];
        char next = text[at + size];
        if (flavour == YAML_MANIFEST && byte == '#') {
            while (at + size < end && !is_line_end(text[at + size]))
                size++;
            continue;
        }
        preparer.in_anchor &= !is_space(byte) && !is_flow_indicator(byte);
        if (preparer.in_anchor && !is_word_byte(byte) && byte != '-') {
            char spelled[16]; // libyaml allows only ASCII letters and digits in an anchor.
            snprintf(spelled, sizeof spelled, "-%x-", (unsigned)code_point);
            emit_ascii(&preparer, spelled, at);
            continue;
        }
        if (!preparer.in_anchor)
            follow(&preparer, (char)(at > range.offset ? text[at - 1] : ' '), byte, next);
        if (byte == '\r')
            emit_ascii(&preparer, next == '\n' ? "" : "\n", at);
        else if (byte == '\t' && flavour == YAML_MANIFEST)
            emit_ascii(&preparer, "  ", at);
        else if (code_point == REPLACEMENT_CHARACTER || is_unicode_line_break(code_point))
            emit(&preparer, "\xEF\xBF\xBD", 3, at);
        else
            emit(&preparer, text + at, size, at);
        if (byte == ':' && preparer.flow_depth && !preparer.quote && is_flow_indicator(next))
            emit_ascii(&preparer, " ", at + 1);
    }
    VEC_PUSH(arena, &out.offsets, end);
    return out;
}

bool yaml_start_parser(yaml_parser_t *parser, PreparedYaml *prepared) {
    if (!yaml_parser_initialize(parser))
        return false;
    const char *text = buffer_text(&prepared->text);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(parser, (const unsigned char *)text, prepared->text.count);
    return true;
}

Origin yaml_place(const PreparedYaml *prepared, size_t start, size_t end) {
    size_t last = prepared->offsets.count - 1;
    Origin origin = prepared->range;
    origin.offset = prepared->offsets.items[start < last ? start : last];
    origin.length = 0;
    if (end > start && end <= last) {
        uint32_t final = prepared->offsets.items[end - 1];
        int code_point = 0;
        origin.length =
            final +
            (uint32_t)text_decode(origin.source->text + final, origin.source->length - final, &code_point) -
            origin.offset;
    }
    return origin;
}
