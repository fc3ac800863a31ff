#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/staging.h"

#include "support.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// Each test runs in an empty folder of its own.
static Staging scratch;
static const char *first_folder;

static int enter_scratch(void **state) {
    if (open_arena(state) != 0)
        return -1;
    first_folder = path_absolute(*state, ".");
    return staging_begin(*state, path_absolute(*state, "test_file.scratch"), &scratch)
               ? -1
               : chdir(scratch.scratch);
}

static int leave_scratch(void **state) {
    int failed = chdir(first_folder);
    staging_end(&scratch);
    return close_arena(state) | failed;
}

#define FOLDER_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_scratch)

static Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

static void save(Arena *arena, const char *path, const char *text) {
    assert_null(file_write(arena, path, bytes_of(text), NULL));
}

static const char *text_of(Arena *arena, const char *path) {
    Bytes content = {"", 0};
    assert_null(file_read(arena, path, 1, &content));
    return content.data;
}

static const char *listing(Arena *arena, const char *folder) {
    Strings names = folder_names(arena, folder);
    return text_join(arena, &names, " ");
}

static const char *repeated(Arena *arena, char byte, size_t times) {
    Buffer text = {.arena = arena};
    buffer_repeat(&text, byte, times);
    return buffer_text(&text);
}

static void the_size_limit_is_exact(void **state) {
    Arena *arena = *state;
    save(arena, "full", repeated(arena, 'a', MEBIBYTES(1)));
    save(arena, "over", repeated(arena, 'a', MEBIBYTES(1) + 1));
    assert_int_equal(strlen(text_of(arena, "full")), MEBIBYTES(1));
    assert_string_equal(file_read(arena, "over", 1, &(Bytes){0}), "over is larger than the limit of 1 MiB");
}

static void a_new_file_gets_its_folders_and_obeys_the_umask(void **state) {
    mode_t before = umask(027);
    save(*state, "a/b/c", "text");
    umask(before);
    struct stat status;
    assert_int_equal(stat("a/b/c", &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0640);
    assert_string_equal(listing(*state, "a/b"), "c");
}

static void a_chain_of_links_is_followed_even_to_nothing(void **state) {
    Arena *arena = *state;
    assert_null(folder_create(arena, "far"));
    assert_int_equal(symlink("far/second", "first") | symlink("real", "far/second"), 0);
    save(arena, "first", "text");
    assert_string_equal(text_of(arena, "far/real"), "text");
    assert_true(same_file("first", "far/real"));
    assert_false(same_file("first", "far"));
}

static void a_link_to_itself_is_not_replaced(void **state) {
    struct stat status;
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_non_null(file_write(*state, "loop", bytes_of("text"), NULL));
    assert_int_equal(lstat("loop", &status), 0);
    assert_true(S_ISLNK(status.st_mode));
}

static void a_file_that_changed_or_went_is_not_written(void **state) {
    Arena *arena = *state;
    Bytes seen = bytes_of("seen");
    save(arena, "a", "edit");
    assert_non_null(file_write(arena, "a", bytes_of("ours"), &seen));
    assert_non_null(file_write(arena, "deleted", bytes_of("ours"), &seen));
    assert_string_equal(text_of(arena, "a"), "edit");
    assert_string_equal(listing(arena, "."), "a");
}

// In a container, every run may have the same process id.
static void the_draft_of_a_killed_run_is_no_obstacle(void **state) {
    Arena *arena = *state;
    save(arena, "left", "stale");
    assert_int_equal(rename("left", arena_printf(arena, ".ccfx-%ld-0.tmp", (long)getpid())), 0);
    save(arena, "a", "text");
    assert_string_equal(text_of(arena, "a"), "text");
}

static void keep_writing(Arena *arena, const char *const versions[2]) {
    size_t turn = 1;
    while (!file_write(arena, "file", bytes_of(versions[turn % 2]), NULL))
        turn++;
    _exit(1);
}

// Ends with a signal a process that keeps replacing the file, once it is seen to have begun.
static void interrupt_writer(Arena *arena, int signal_number) {
    const char *versions[] = {repeated(arena, 'a', 300000), repeated(arena, 'b', 200000)};
    save(arena, "file", versions[0]);
    pid_t writer = fork();
    assert_true(writer >= 0);
    if (!writer)
        keep_writing(arena, versions);
    bool stayed_whole = true;
    for (bool has_begun = false; stayed_whole && !has_begun;) {
        Arena brief = {0};
        const char *seen = text_of(&brief, "file");
        has_begun = text_equal(seen, versions[1]);
        stayed_whole = has_begun || (text_equal(seen, versions[0]) && waitpid(writer, NULL, WNOHANG) == 0);
        arena_release(&brief);
    }
    kill(writer, signal_number);
    waitpid(writer, NULL, 0);
    const char *left = text_of(arena, "file");
    assert_true(stayed_whole && (text_equal(left, versions[0]) || text_equal(left, versions[1])));
}

static void a_killed_writer_leaves_one_whole_version(void **state) {
    for (int round = 0; round < 5; round++)
        interrupt_writer(*state, SIGKILL);
}

static void a_terminated_writer_leaves_no_draft(void **state) {
    for (int round = 0; round < 5; round++)
        interrupt_writer(*state, SIGTERM);
    assert_string_equal(listing(*state, "."), "file");
}

static bool keep_all(const char *path, bool is_folder, void *context) {
    (void)path, (void)is_folder, (void)context;
    return true;
}

static void a_walk_enters_each_folder_once_and_by_its_real_name(void **state) {
    Arena *arena = *state;
    save(arena, "start/real/a", "");
    save(arena, "start/z", "");
    save(arena, "shared/b", "");
    save(arena, "unrelated/c", "");
    assert_int_equal(symlink("real", "start/alias") | symlink("../..", "start/real/up") |
                         symlink("../shared", "start/lent") | symlink("../start", "shared/back"),
                     0);
    Strings found = {0};
    assert_null(folder_walk(arena, "start", keep_all, NULL, &found));
    assert_string_equal(text_join(arena, &found, " "), "start/real/a start/z start/lent/b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_size_limit_is_exact),
        FOLDER_TEST(a_new_file_gets_its_folders_and_obeys_the_umask),
        FOLDER_TEST(a_chain_of_links_is_followed_even_to_nothing),
        FOLDER_TEST(a_link_to_itself_is_not_replaced),
        FOLDER_TEST(a_file_that_changed_or_went_is_not_written),
        FOLDER_TEST(the_draft_of_a_killed_run_is_no_obstacle),
        FOLDER_TEST(a_killed_writer_leaves_one_whole_version),
        FOLDER_TEST(a_terminated_writer_leaves_no_draft),
        FOLDER_TEST(a_walk_enters_each_folder_once_and_by_its_real_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
