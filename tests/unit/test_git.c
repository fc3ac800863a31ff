#include "project/git.h"

#include "support.h"

static void a_url_is_shown_without_its_credentials(void **state) {
    Arena *arena = *state;
    assert_string_equal(git_source_shown(arena, "https://me:p@ss@mirror.invalid/a@b.git"),
                        "https://mirror.invalid/a@b.git");
    assert_string_equal(git_source_shown(arena, "file:///engines/a@b"), "file:///engines/a@b");
    assert_string_equal(git_source_shown(arena, "../a@b"), "../a@b");
}

int main(void) {
    const struct CMUnitTest tests[] = {ARENA_TEST(a_url_is_shown_without_its_credentials)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
