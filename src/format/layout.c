// Walks the tree, and decides which tokens start a line and how far each is indented.
//
// A conditional whose branches hold whole statements indents them. One that cuts through a construct cannot,
// so its other branches are placed like its first, or kept as written when they do not parse alone.
#include "format/layout.h"

#include "diagnostics/rule.h"
#include "format/writer.h"
#include "glsl/preprocess/directives.h"
#include "syntax/nodes.h"

#define KEEP_MARKER "ccfx-format-ignore"

typedef struct {
    Arena *arena;
    const SyntaxTree *tree;
    FormatStyle style;
    Placement *placements;
    VEC(size_t) conditionals; // the level of each open `#if`, for its `#else` and `#endif`
} Planner;

static void place(Planner *planner, const Node *node, size_t level);

static Placement *placement_of(const Planner *planner, const SyntaxToken *token) {
    return &planner->placements[token - planner->tree->tokens.items];
}

size_t placed_width(const SyntaxToken *token, const Placement *placement) {
    const Source *source = token_tree(token)->source;
    size_t gap = placement->gap == GAP_AS_WRITTEN ? token->start - token[-1].end : placement->gap != GAP_NONE;
    return gap + source_width(source, token->start, token->end);
}

static void set_level(Placement *placement, size_t level) {
    placement->level = placement->comment_level = (uint16_t)level;
}

static Placement *place_at(Planner *planner, const SyntaxToken *token, Gap gap, size_t level) {
    Placement *placement = placement_of(planner, token);
    placement->gap = (uint8_t)gap;
    placement->wrap_cost = WRAP_NEVER;
    placement->is_continuation = false;
    set_level(placement, level);
    return placement;
}

// The first comment before the token that holds the marker; an empty piece when there is none.
static Trivia comment_with(const SyntaxToken *token, const char *marker) {
    const char *text = token_tree(token)->source->text;
    size_t length = strlen(marker);
    EACH_TRIVIA (piece, token)
        for (uint32_t at = piece.start; at + length <= piece.end; at++)
            if (text_starts_with(text + at, marker))
                return piece;
    return (Trivia){0};
}

// Whether the tokens are on one line in the source, with no comment, and fit on the line that they continue.
static bool stays_on_line(const Planner *planner, const SyntaxToken *first, const SyntaxToken *last) {
    const char *text = planner->tree->source->text;
    size_t width = 0;
    for (const SyntaxToken *token = first; token <= last && width <= planner->style.width; token++) {
        if (strspn(text + token[-1].end, " \t") < token->start - token[-1].end)
            return false;
        width += placed_width(token, placement_of(planner, token));
    }
    for (const SyntaxToken *token = first - 1; token->kind != TOKEN_END && width <= planner->style.width;
         token--) {
        const Placement *placement = placement_of(planner, token);
        width += placed_width(token, placement);
        if (placement->gap == GAP_LINE || (placement->is_continuation && token->starts_line))
            return width - 1 + placement->level * planner->style.indent <= planner->style.width;
    }
    return width <= planner->style.width;
}

static void keep_as_written(Planner *planner, const SyntaxToken *first, const SyntaxToken *last) {
    placement_of(planner, first)->last = last;
}

// A macro's text is copied into the output, and a pragma may hold a sentence. In other directives, the
// importer cares whether there is a space, but not how many.
static void place_directive(Planner *planner, const Node *node, size_t level) {
    if (!token_is(node->first + 1, "if ifdef ifndef elif else endif include undef"))
        keep_as_written(planner, node->first, node->last);
    EACH_TOKEN (token, node)
        place_at(planner, token, token->follows_space ? GAP_SPACE : GAP_NONE, level);
    Atom keyword = directive_keyword(node);
    if (directive_opens(keyword))
        VEC_PUSH(planner->arena, &planner->conditionals, level);
    else if (planner->conditionals.count && (keyword == A_ELIF || keyword == A_ELSE || keyword == A_ENDIF))
        level = VEC_LAST(&planner->conditionals);
    planner->conditionals.count -= planner->conditionals.count && keyword == A_ENDIF;
    place_at(planner, node->first, GAP_LINE, level);
    placement_of(planner, node->last + 1)->follows_directive = true;
}

static bool is_empty_statement(const Node *node) {
    return node->first == node->last && node->first->atom == A_SEMICOLON;
}

// The parts of a node look at where it starts, and a block then claims its `{`.
static void place_starting_with(Planner *planner, const Node *node, Gap gap, size_t level) {
    place_at(planner, node->first, gap, level);
    place(planner, node, level);
    place_at(planner, node->first, gap, level);
}

static void place_item(Planner *planner, const Node *item, size_t level) {
    if (is_directive(item) || item->kind == NODE_CONDITIONAL || item->kind == NODE_ALTERNATIVE) {
        place(planner, item, level);
        return;
    }
    place_starting_with(planner, item,
                        is_empty_statement(item) && !item->first->starts_line ? GAP_NONE : GAP_LINE, level);
    if (comment_with(item->first, KEEP_MARKER).end)
        keep_as_written(planner, item->first, item->last);
}

// In a `switch`, the statements are indented under their labels.
static void place_items(Planner *planner, const Node *first, size_t level) {
    bool is_under_label = false;
    for (const Node *item = first, *previous = NULL; item; previous = item, item = item->next) {
        is_under_label |= item->kind == NODE_CASE;
        if (node_is(previous, NODE_CASE) && item->kind == NODE_COMPOUND)
            place(planner, item, level);
        else
            place_item(planner, item, level + (is_under_label && item->kind != NODE_CASE));
    }
}

static void close_block(Planner *planner, const SyntaxToken *open, const SyntaxToken *close, size_t level) {
    Placement *placement = place_at(planner, close, GAP_LINE, level);
    placement->comment_level++;
    placement->is_last = placement_of(planner, open + 1)->is_first = true;
}

static bool is_simple(const Node *item) {
    return item->kind == NODE_DECLARATION || item->kind == NODE_EXPRESSION_STATEMENT ||
           item->kind == NODE_RETURN || item->kind == NODE_JUMP;
}

// A block of one simple statement stays on one line if it was written so.
static void place_block(Planner *planner, const Node *block, size_t level) {
    const Node *only = block->children;
    place_at(planner, block->first, GAP_SPACE, level);
    place_at(planner, block->last, only ? GAP_SPACE : GAP_NONE, level);
    bool is_small = !only || (!only->next && is_simple(only) && only->last->atom == A_SEMICOLON);
    if (!(is_small && stays_on_line(planner, block->first + 1, block->last))) {
        place_items(planner, block->children, level + 1);
        close_block(planner, block->first, block->last, level);
    } else if (only) {
        place_starting_with(planner, only, GAP_SPACE, level + 1);
    }
}

static void place_section(Planner *planner, const Node *section) {
    const SyntaxToken *open = section->first + (section->kind == NODE_PROGRAM ? 2 : 1);
    for (const SyntaxToken *token = section->first; token <= open; token++)
        place_at(planner, token, GAP_SPACE, 0);
    place_items(planner, section->children, 1);
    close_block(planner, open, section->last, 0);
}

static void place_conditional(Planner *planner, const Node *conditional, size_t level) {
    EACH_CHILD (child, conditional) {
        place_directive(planner, child->kind == NODE_BRANCH ? child->children : child, level);
        if (child->kind == NODE_BRANCH)
            place_items(planner, child->children->next, level + 1);
        if (child != conditional->children)
            placement_of(planner, child->first)->comment_level++;
    }
}

static void place_alternative(Planner *planner, const Node *alternative) {
    const Node *directive = alternative->children;
    const SyntaxToken *first = directive->last + 1;
    Placement model = *placement_of(planner, directive_branch(directive)->first->hash->parent->last + 1);
    place_directive(planner, directive, model.level);
    if (first > alternative->last)
        return;
    if (alternative->has_error || model.is_continuation) {
        keep_as_written(planner, first, alternative->last);
        place_at(planner, first, GAP_LINE, model.level)->is_continuation =
            model.is_continuation && first->atom != A_HASH;
    } else {
        place_items(planner, directive->next, model.level);
    }
}

// A body with no braces stays on the line of its `if` or loop if it was written there.
static void place_body(Planner *planner, const Node *body, size_t level) {
    bool is_else_if = body->role == ROLE_ELSE && body->kind == NODE_IF;
    if (body->kind == NODE_COMPOUND || is_else_if)
        place_starting_with(planner, body, GAP_SPACE, level);
    else if (is_simple(body) && stays_on_line(planner, body->first, body->last))
        place_starting_with(planner, body, is_empty_statement(body) ? GAP_NONE : GAP_SPACE, level + 1);
    else
        place_starting_with(planner, body, GAP_LINE, level + 1);
}

// `else`, and the `while` of a `do`, follow a `}` that starts its line.
static void place_keyword_after_body(Planner *planner, const SyntaxToken *keyword, size_t level) {
    const Node *body = node_child(keyword->parent, ROLE_BODY);
    bool is_joined = body->kind == NODE_COMPOUND && placement_of(planner, body->last)->gap == GAP_LINE;
    bool is_inline = !keyword->starts_line && placement_of(planner, body->first)->gap != GAP_LINE;
    place_at(planner, keyword, is_joined || is_inline ? GAP_SPACE : GAP_LINE, level);
}

static void place_parts(Planner *planner, const Node *node, size_t level) {
    bool is_statement = node->kind >= NODE_IF && node->kind <= NODE_SWITCH;
    const Node *child = node->children;
    for (const SyntaxToken *token = node->first; token <= node->last; token++) {
        if (child && child->first == token) {
            if (is_statement && (child->role == ROLE_BODY || child->role == ROLE_ELSE))
                place_body(planner, child, level);
            else
                place(planner, child, level);
            token = child->last;
            child = child->next;
        } else if (is_statement && token != node->first &&
                   (token->atom == A_ELSE || token->atom == A_WHILE)) {
            place_keyword_after_body(planner, token, level);
        } else {
            set_level(placement_of(planner, token), level);
        }
    }
}

static void place(Planner *planner, const Node *node, size_t level) {
    if (is_directive(node))
        place_directive(planner, node, level);
    else if (node->kind == NODE_MANIFEST || node->kind == NODE_PROGRAM)
        place_section(planner, node);
    else if (node->kind == NODE_TEXT)
        keep_as_written(planner, node->first, node->last);
    else if (node->kind == NODE_CONDITIONAL)
        place_conditional(planner, node, level);
    else if (node->kind == NODE_ALTERNATIVE)
        place_alternative(planner, node);
    else if (node->kind == NODE_COMPOUND || node->kind == NODE_MEMBERS)
        place_block(planner, node, level);
    else
        place_parts(planner, node, level);
}

static void forbid_new_line(Planner *planner, const SyntaxToken *token) {
    Placement *placement = placement_of(planner, token);
    placement->wrap_cost = WRAP_NEVER;
    if (placement->gap == GAP_LINE && token->atom != A_HASH && !node_is(token->parent, NODE_PROGRAM))
        placement->gap = GAP_SPACE;
}

// A suppression covers one line, so that line is never split.
static void keep_suppressed_lines(Planner *planner) {
    const SyntaxTree *tree = planner->tree;
    for (const SyntaxToken *token = tree->tokens.items + 1; token <= &VEC_LAST(&tree->tokens); token++) {
        Trivia comment = comment_with(token, SUPPRESSION_MARKER);
        if (!comment.end)
            continue;
        bool is_trailing =
            source_line(tree->source, comment.start) == source_line(tree->source, token[-1].end);
        ptrdiff_t step = is_trailing ? -1 : 1;
        for (const SyntaxToken *other = token + step;
             other > tree->tokens.items && other < &VEC_LAST(&tree->tokens) && !other->starts_line;
             other += step)
            forbid_new_line(planner, other);
    }
}

Placement *plan_layout(Arena *arena, const SyntaxTree *tree, FormatStyle style) {
    Planner planner = {arena, tree, style, .placements = ARENA_ARRAY(arena, Placement, tree->tokens.count)};
    EACH_TOKEN (token, tree->root)
        *placement_of(&planner, token) = (Placement){
            .gap = (uint8_t)gap_before(token), .wrap_cost = wrap_cost_before(token), .is_continuation = true};
    place_items(&planner, tree->root->children, 0);
    place_at(&planner, &VEC_LAST(&tree->tokens), GAP_LINE, 0);
    keep_suppressed_lines(&planner);
    return planner.placements;
}
