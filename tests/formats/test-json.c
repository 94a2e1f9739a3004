#include "formats/json/reader.h"
#include "formats/json/scan.h"
#include "formats/json/writer.h"
#include "support/bytes.h"

#include <math.h>

static PienaIo io;

static PienaJson *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return piena_json_parse (bytes, &io, error);
}

static void
test_what_would_be_misread_is_refused (void)
{
  static const char *const cases[][2] = {
    { "", "file is empty" },
    { " \n ", "m.json:2: The file ends too early" },
    { "{\"a\": 1}\n{\"b\": 2}", "m.json:2: More text" },
    { "{\"a\": 1,\n\"b\": 2,\n\"a\": 3}", "m.json:3: The member \"a\" comes twice" },
    { "[010]", "number is not written" },
    { "[5.]", "number is not written" },
    { "[9223372036854775808]", "too large" },
    { "[1e999]", "too large" },
    { "[\"a\\u0000b\"]", "does not name a character" },
    { "[\"\\ud83dx\"]", "does not name a character" },
    { "[\"C:\\maps\"]", "backslash" },
    { "[\n\"\xb5\xd8\"]", "m.json:2: This is not text in UTF-8" },
    { "[\"a\nb\"]", "closing quotation mark" },
    { "[1,\r\n]", "m.json:2: The comma before this is one too many" },
    { "[1\n2]", "m.json:2: A comma or ] is missing" },
    { "{'a': 1}", "name in quotation marks" },
    { "[\n1,\n<<<<<<< HEAD\n2\n=======\n3\n>>>>>>> other\n]", "m.json:3: This line is a conflict marker" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse (cases[i][0], &error));
      assert_contains (error->message, cases[i][1]);
    }
}

/* The reason for the scanner. Later versions of json-glib mend some of these, but none says where a value
 * lies. */
static void
test_json_glib_alone_alters_what_it_reads (void)
{
  static const char *const texts[] = { "{\"a\":1,\"a\":2}", "[9223372036854775808]", "[\"a\\u0000b\"]",
                                       "[\"C:\\\\maps\",\"C:\\maps\"]", "[010]" };
  guint n_altered = 0;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (JsonNode) node = json_from_string (texts[i], NULL);
      g_autofree char *read = node ? json_to_string (node, FALSE) : NULL;

      n_altered += read && !g_str_equal (read, texts[i]);
      g_assert_null (parse (texts[i], NULL));
    }
  g_assert_cmpuint (n_altered, >, 0);
}

static void
test_the_scanner_finds_values_and_lists_of_cells (void)
{
  static const char text[] = "{\"data\": [1,\n2], \"b\": {\"data\": [-1]}, \"c\": \"\\\"data\\\": [3]\"} ";
  PienaTextSpan whole = { text, text + strlen (text) };
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (PienaTextSpan));
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (const char *));
  g_autoptr (GString) firsts = g_string_new (NULL);

  g_assert_true (
      piena_json_scan_for (whole, (PienaJsonFindings){ .cell_lists = lists, .starts = starts }, &io, NULL));
  for (guint i = 0; i < starts->len; i++)
    g_string_append_c (firsts, *g_array_index (starts, const char *, i));
  g_assert_cmpstr (firsts->str, ==, "{[{[-\"");
  g_assert_cmpuint (lists->len, ==, 1);
  g_assert_true (g_array_index (lists, PienaTextSpan, 0).end == strchr (text, ']') + 1);
  g_assert_true (piena_json_find_value_end (whole) == whole.end - 1);
}

static void
test_deep_nesting_is_refused (void)
{
  g_autofree char *text = g_strnfill (200000, '[');
  g_autoptr (GError) error = NULL;

  g_assert_null (parse (text, &error));
  g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
}

static void
test_the_first_fault_is_named_with_its_line_and_place (void)
{
  g_autoptr (PienaJson) json =
      parse ("\xef\xbb\xbf{\"a\": [0, {},\r\n {\"b\": 2.0,\r\n \"c\": \"5\"}]}", NULL);
  JsonNode *item = piena_json_item (piena_json_get_array (json, piena_json_get_root (json), "a"), 2);
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (piena_json_get_int (json, item, "b", 7, 0, 9), ==, 2);
  g_assert_cmpint (piena_json_get_int (json, item, "absent", 7, 0, 9), ==, 7);
  g_assert_true (piena_json_is_good (json));
  g_assert_cmpint (piena_json_get_int (json, item, "c", 7, 0, 9), ==, 7);
  piena_json_require (json, item, "absent");
  g_assert_false (piena_json_check (json, &error));
  g_assert_cmpstr (error->message, ==, "/m.json:3: a[2].c: This must be a whole number.");
}

static void
test_numbers_are_short_and_come_back_the_same (void)
{
  static const double plain[] = { 0.1, -0.0, 2, 1e-8, 1e21, -1234.5, 1.0 / 3 };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    piena_append_double (g_string_append_c (text, ' '), plain[i]);
  piena_append_int (g_string_append_c (text, ' '), G_MININT64);
  g_assert_cmpstr (text->str, ==, " 0.1 0 2 1e-08 1e+21 -1234.5 0.3333333333333333 -9223372036854775808");

  for (int i = 0; i < 3000; i++)
    {
      double number = i % 2 ? ldexp (g_rand_double (random) - 0.5, g_rand_int_range (random, -200, 200))
                            : g_rand_int_range (random, -999999, 999999) / pow (10, i % 9);

      piena_append_double (g_string_assign (text, "["), number);

      g_autoptr (PienaJson) json = parse (g_string_append_c (text, ']')->str, NULL);
      double read = NAN;
      piena_json_get_doubles (json, piena_json_get_root (json), NULL, &read, 1, -G_MAXDOUBLE, G_MAXDOUBLE);
      g_assert_cmpfloat (read, ==, number);
    }
}

static void
test_any_value_passes_through_a_variant (void)
{
  const char *text = "{\"\":null,\"z\":[1,1.0,-2.5e+300,true,{},[]],\"a\":\"图\\\"\\\\\\n\\u001f😀\"}";
  g_autoptr (PienaJson) json = parse (text, NULL);
  g_autoptr (GVariant) value = piena_json_dup_extra (piena_json_get_root (json), NULL);
  g_autoptr (PienaJsonWriter) writer = piena_json_writer_new_compact ();

  piena_json_put_variant (writer, NULL, value);

  g_autofree char *written = piena_json_writer_steal_text (writer);
  g_assert_cmpstr (written, ==, text);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_path ("/m.json");

  g_test_init (&argc, &argv, NULL);
  io.file = file;
  g_test_add_func ("/json/what-would-be-misread-is-refused", test_what_would_be_misread_is_refused);
  g_test_add_func ("/json/json-glib-alone-alters-what-it-reads", test_json_glib_alone_alters_what_it_reads);
  g_test_add_func ("/json/the-scanner-finds-values-and-lists-of-cells",
                   test_the_scanner_finds_values_and_lists_of_cells);
  g_test_add_func ("/json/deep-nesting-is-refused", test_deep_nesting_is_refused);
  g_test_add_func ("/json/the-first-fault-is-named-with-its-line-and-place",
                   test_the_first_fault_is_named_with_its_line_and_place);
  g_test_add_func ("/json/numbers-are-short-and-come-back-the-same",
                   test_numbers_are_short_and_come_back_the_same);
  g_test_add_func ("/json/any-value-passes-through-a-variant", test_any_value_passes_through_a_variant);
  return g_test_run ();
}
