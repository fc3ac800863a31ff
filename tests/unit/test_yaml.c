#include "support.h"

#include "yaml/load.h"

static YamlDocument load_manifest(Arena *arena, const char *text) {
    const Source *source = source_of(arena, "test.yaml", text);
    return yaml_load(arena, (Origin){.source = source, .length = source->length}, YAML_MANIFEST);
}

static void scalars_mean_what_js_yaml_makes_of_them(void **state) {
    static const struct {
        const char *text, *printed;
        YamlKind kind;
    } cases[] = {
        {"0x1F", "31", YAML_NUMBER},    {"0o17", "15", YAML_NUMBER},   {"010", "10", YAML_NUMBER},
        {"1e3", "1000", YAML_NUMBER},   {".5", "0.5", YAML_NUMBER},    {"-2.", "-2", YAML_NUMBER},
        {"1_000", "1000", YAML_NUMBER}, {"1.0f", "1.0f", YAML_STRING}, {"True", "true", YAML_BOOLEAN},
        {"yes", "yes", YAML_STRING},    {"off", "off", YAML_STRING},   {"~", "null", YAML_NULL},
        {"", "null", YAML_NULL},        {".inf", "null", YAML_NULL},   {"'1'", "1", YAML_STRING},
        {"1:30", "1:30", YAML_STRING},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const YamlNode *node =
            yaml_get(load_manifest(*state, arena_printf(*state, "key: %s", cases[i].text)).root, "key");
        assert_string_equal(yaml_print(*state, node), cases[i].printed);
        assert_int_equal(node->kind, cases[i].kind);
    }
}

static void written_keys_and_earlier_merges_win(void **state) {
    const YamlNode *root =
        load_manifest(*state, "a: &甲.1 { x: 1, y: 1 }\nb: &b { y: 2, z: 2 }\nc: { <<: [*甲.1, *b], x: 3 }")
            .root;
    const YamlNode *merged = yaml_get(root, "c");
    assert_int_equal(merged->entries.count, 3);
    assert_string_equal(yaml_get(merged, "x")->text, "3");
    assert_string_equal(yaml_get(merged, "y")->text, "1");
    assert_ptr_equal(yaml_get(merged, "z"), yaml_get(yaml_get(root, "b"), "z"));
}

static void nodes_point_at_the_saved_text(void **state) {
    const YamlNode *root = load_manifest(*state, "名: # 注\r\n\t- { tip: 模糊, value:[1, 22] }\r\n").root;
    const YamlNode *item = yaml_at(yaml_get(root, "名"), 0);
    assert_true(origin_spells(yaml_get(item, "tip")->origin, "模糊"));
    assert_true(origin_spells(yaml_get(item, "value")->origin, "[1, 22]"));
    Origin last = yaml_at(yaml_get(item, "value"), 1)->origin;
    assert_int_equal(source_position(last.source, last.offset).line, 2);
    assert_int_equal(source_position(last.source, last.offset).column, 25);
}

static void faults_are_located(void **state) {
    static const struct {
        const char *text, *says;
        uint32_t line;
    } cases[] = {
        {"a: 1\nb: 2\na: 3", "the key `a` is repeated", 3},
        {"a: 1\nb: *c", "no finished anchor `&c`", 2},
        {"a: &a [*a]", "no finished anchor `&a`", 1},
        {"a: 1\nb: { <<: 2 }", "only maps can be merged", 2},
        {"a: 1\nb: !x y", "unknown tag", 2},
        {"a: 1\nb: 'x # y'\nc: 2", "quoted scalar", 2},
        {"a: 1\n---\nb: 2", "only one document", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        YamlDocument document = load_manifest(*state, cases[i].text);
        assert_null(document.root);
        assert_false(document.past_limit);
        assert_non_null(strstr(document.error, cases[i].says));
        assert_int_equal(source_line(document.error_origin.source, document.error_origin.offset),
                         cases[i].line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(scalars_mean_what_js_yaml_makes_of_them),
        ARENA_TEST(written_keys_and_earlier_merges_win),
        ARENA_TEST(nodes_point_at_the_saved_text),
        ARENA_TEST(faults_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
