// Replays the fuzzers' seeds, whole and cut short, and the inputs that once failed. The sanitizers judge.
#include "support.h"

#include "../fuzz/targets.h"

static bool any_file(const char *path, bool is_folder, void *context) {
    (void)path;
    (void)is_folder;
    (void)context;
    return true;
}

static void replay(Bytes input) {
    for (size_t i = 0; i < fuzz_target_count; i++) {
        Arena arena = {0};
        fuzz_targets[i].run(&arena, (Bytes){arena_strndup(&arena, input.data, input.length), input.length});
        arena_release(&arena);
    }
}

static void every_target_survives_every_seed(void **state) {
    Strings paths = {0};
    assert_null(folder_walk(*state, TESTS_FOLDER "/fixtures", any_file, NULL, &paths));
    assert_null(folder_walk(*state, TESTS_FOLDER "/fuzz/regressions", any_file, NULL, &paths));
    assert_null(folder_walk(*state, TESTS_FOLDER "/fuzz/seeds", any_file, NULL, &paths));
    assert_true(paths.count > 20);
    uint64_t seed = 1;
    VEC_EACH (const char *, path, &paths) {
        Bytes content = {"", 0};
        assert_null(file_read(*state, *path, 1, &content));
        replay(content);
        replay((Bytes){content.data, random_below(&seed, (uint32_t)content.length + 1)});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(every_target_survives_every_seed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
