// Text, sources and the containers under them.
#include "support.h"

#include "base/map.h"
#include "base/thread.h"

static void every_kind_of_line_end_counts_once(void **state) {
    const Source *source = source_of(*state, "a",
                                     "\xEF\xBB\xBF"
                                     "a\r\nb\rc\n\t模x");
    assert_int_equal(source_position(source, 3).column, 1);
    assert_int_equal(source_position(source, source->length - 1).line, 4);
    assert_int_equal(source_position(source, source->length - 1).column, 3);
    assert_int_equal(source_line_text(source, 1).length, 1);
    assert_string_equal(source_line_end(source), "\r\n");
}

static void columns_stay_right_on_long_lines(void **state) {
    static const char *const characters[] = {"a", "é", "模", "😀", "\xFF"};
    enum { COLUMNS = 3000 };
    Buffer text = {.arena = *state};
    uint32_t *offsets = ARENA_ARRAY(*state, uint32_t, (size_t)2 * COLUMNS);
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)2 * COLUMNS; i++) {
        buffer_puts(&text, i == COLUMNS ? "\n" : "");
        offsets[i] = (uint32_t)text.count;
        buffer_puts(&text, characters[random_below(&seed, COUNT_OF(characters))]);
    }
    const Source *source = source_of(*state, "a", buffer_text(&text));
    for (size_t i = 0; i < (size_t)2 * COLUMNS; i++)
        assert_int_equal(source_position(source, offsets[i]).column, i % COLUMNS + 1);
}

static void only_a_close_word_is_suggested(void **state) {
    Strings keys = text_split(*state, "blendSrc blendDst depthTest cullMode", ' ');
    assert_string_equal(text_nearest("blendScr", &keys), "blendSrc");
    assert_string_equal(text_nearest("depthtest", &keys), "depthTest");
    assert_null(text_nearest("colour", &keys));
}

static void users_bytes_are_made_safe_to_show(void **state) {
    const char *text = "模\033[2J\xFF";
    assert_string_equal(text_valid(*state, text, strlen(text)), "模\033[2J\xEF\xBF\xBD");
    assert_null(strchr(text_printable(*state, text, strlen(text)), '\033'));
    assert_int_equal(text_width("a模糊"), 5);
}

static void a_map_and_a_vector_keep_everything_as_they_grow(void **state) {
    Map map = {0};
    VEC(uint64_t) keys = {0};
    for (uint64_t i = 0; i < 20000; i++) {
        VEC_PUSH(*state, &keys, i << 40);
        map_put_index(*state, &map, i << 40, i);
    }
    for (size_t i = 0; i < keys.count; i++)
        assert_int_equal(map_index(&map, keys.items[i]), i);
    assert_int_equal(map_index(&map, 1), MAP_NO_INDEX);
    assert_false(map_add(*state, &map, 0));
}

enum { WORDS = 20000, THREADS = 4 };

static void intern_words(void *context, size_t thread) {
    Atom *atoms = (Atom *)context + thread * WORDS;
    Arena arena = {0};
    for (size_t i = 0; i < WORDS; i++)
        atoms[i] = atom_of(arena_printf(&arena, "word%zu", i));
    arena_release(&arena);
}

static void threads_agree_on_atoms(void **state) {
    Atom *atoms = ARENA_ARRAY(*state, Atom, (size_t)THREADS * WORDS);
    parallel_for(THREADS, THREADS, intern_words, atoms);
    for (size_t i = 0; i < (size_t)THREADS * WORDS; i++)
        assert_int_equal(atoms[i], atoms[i % WORDS]);
    assert_string_equal(atom_text(atoms[WORDS - 1]), "word19999");
    assert_int_equal(atom_of("vec4"), A_VEC4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_kind_of_line_end_counts_once),
        ARENA_TEST(columns_stay_right_on_long_lines),
        ARENA_TEST(only_a_close_word_is_suggested),
        ARENA_TEST(users_bytes_are_made_safe_to_show),
        ARENA_TEST(a_map_and_a_vector_keep_everything_as_they_grow),
        ARENA_TEST(threads_agree_on_atoms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
