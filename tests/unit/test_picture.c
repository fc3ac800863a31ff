#include "image/compare.h"
#include "render/scene/precision.h"

#include "support.h"

static void a_difference_is_counted_only_past_the_tolerance(void **state) {
    Image expected = image_new(*state, 6, 4);
    Image actual = image_new(*state, 6, 4);
    image_pixel(&actual, 0, 0)[0] = 2;
    image_pixel(&actual, 4, 1)[1] = 3;
    image_pixel(&expected, 2, 3)[ALPHA] = 200;
    Difference difference = image_difference(*state, &actual, &expected, 2);
    assert_memory_equal(&difference.beyond_tolerance,
                        &((Patch){.count = 2, .left = 2, .top = 1, .right = 4, .bottom = 3}), sizeof(Patch));
    assert_int_equal(difference.largest, 200);
    assert_true(difference.x == 2 && difference.y == 3);
    assert_memory_equal(image_pixel(&difference.picture, 2, 3), ((uint8_t[]){255, 200, 0, 255}), CHANNELS);
    assert_memory_equal(image_pixel(&difference.picture, 0, 0), ((uint8_t[]){0, 0, 0, 255}), CHANNELS);
}

static void equal_pictures_have_no_difference(void **state) {
    Image card = image_test_card(*state, 9, 7);
    Difference difference = image_difference(*state, &card, &card, 0);
    assert_int_equal(difference.beyond_tolerance.count, 0);
    assert_int_equal(difference.largest, 0);
}

static void only_whole_words_change_precision(void **state) {
    static const char text[] = "#version 300 es\nlowp float slowp, highp_2; highp int i;";
    assert_string_equal(text_at_precision(*state, text, STAGE_FRAGMENT, PRECISION_MEDIUMP),
                        "#version 300 es\nmediump float slowp, highp_2; mediump int i;");
    assert_string_equal(text_at_precision(*state, text, STAGE_VERTEX, PRECISION_MEDIUMP), text);
    assert_string_equal(text_at_precision(*state, text, STAGE_FRAGMENT, PRECISION_AS_WRITTEN), text);
    const char *raised = text_at_precision(*state, text, STAGE_FRAGMENT, PRECISION_HIGHP);
    assert_true(text_starts_with(raised, "#version 300 es\nprecision highp int;"));
    assert_true(text_ends_with(raised, "\nhighp float slowp, highp_2; highp int i;"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_difference_is_counted_only_past_the_tolerance),
        ARENA_TEST(equal_pictures_have_no_difference),
        ARENA_TEST(only_whole_words_change_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
