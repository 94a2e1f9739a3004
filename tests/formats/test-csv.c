#include "formats/csv/lookup-table.h"
#include "formats/csv/reader.h"
#include "formats/csv/writer.h"
#include "support/bytes.h"
#include "support/fixtures.h"

/* The table in @text as "a|b/1|2", followed by any fault. */
static char *
print_table (const char *text, const char *encoding, const char *id_column)
{
  g_autoptr (GFile) file = fixture_file ("t.csv", text);
  g_autoptr (PienaLookupTable) blank = piena_lookup_table_new ("t", file);

  blank->encoding = g_strdup (encoding);
  blank->id_column = g_strdup (id_column);

  g_autoptr (PienaLookupTable) table = piena_lookup_table_read (blank);
  GString *printed = g_string_new (NULL);
  for (guint i = 0; table->rows && i <= table->rows->len; i++)
    {
      g_autofree char *row = g_strjoinv ("|", i ? table->rows->pdata[i - 1] : table->columns);

      g_string_append_printf (printed, "%s%s", i ? "/" : "", row);
    }
  g_string_append (printed, table->fault ?: "");
  return g_string_free (printed, FALSE);
}

static void
assert_reads (const char *text, const char *id_column, const char *wanted)
{
  g_autofree char *printed = print_table (text, NULL, id_column);

  g_assert_cmpstr (printed, ==, wanted);
}

static void
assert_says (const char *text, const char *encoding, const char *id_column, const char *part)
{
  g_autofree char *printed = print_table (text, encoding, id_column);

  assert_contains (printed, part);
}

static void
test_every_way_of_saving_gives_the_same (void)
{
  static const char *const files[] = {
    "key,name,speed\nrat,Rat,1.5\nbat,Bat,1200\n",
    "\xef\xbb\xbfkey,name,speed\r\nrat,Rat,1.5\r\nbat,Bat,1200",
    "key,name,speed\rrat,Rat,1.5\rbat,Bat,\"1,200\"\r",
    "key;name;speed\nrat;Rat;1,5\nbat;Bat;1.200\n",
    "key\tname\tspeed\nrat\tRat\t1,5\nbat\tBat\t1 200\n",
    "sep=|\nkey|name|speed\nrat|Rat|1.5\nbat|Bat|1200\n",
    "\"key\";\"name\";\"speed\"\n\"rat\";\"Rat\";\"1,5\"\n\"bat\";\"Bat\";\"1200\"\n",
    "\n\nkey, name, speed\n\n,,\n rat , Rat ,\"1,5\"\n  \nbat,Bat,1200\n,,\n",
    "```csv\nkey,name,speed\nrat,Rat,1.5\nbat,Bat,1200\n```\n",
    "key,name,speed\nrat,Rat,1.5\nbat,Bat,1200\nTotal,,1201.5\n",
    "Monsters\nkey,name,speed\nrat,Rat,1.5\nbat,Bat,1200\n",
    "Monsters,,\nAct 2,,\n,,\nkey,name,speed\nrat,Rat,1.5\nbat,Bat,1200\n",
    "Monsters, bosses, and others\nkey;name;speed\nrat;Rat;1,5\nbat;Bat;1200\n",
    "Made by,Ann,\nVersion,2,\nkey,name,speed\nrat,Rat,1.5\nbat,Bat,1200\n",
    ",key,name,speed,\n0,rat,Rat,1.5,too slow\n1,bat,Bat,1200,\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      assert_reads (files[i], NULL, "key|name|speed/rat|Rat|1.5/bat|Bat|1200");
      assert_reads (files[i], "KEY", "key|name|speed/rat|Rat|1.5/bat|Bat|1200");
    }
}

static void
test_text_stays_as_it_is (void)
{
  assert_reads ("id,name\r\n007,\"a\r\n\r\nb, \"\"c\"\"\"\r\n2,5\" nail\r\n3\r\n", NULL,
                "id|name/007|a\n\nb, \"c\"/2|5\" nail/3|");
  assert_reads ("code,name\nen,English\nid,Indonesian\n", NULL, "code|name/en|English/id|Indonesian");
  assert_reads ("name\nRat, big\nWolf, grey\n", "name", "name/Rat, big/Wolf, grey");
  assert_reads ("name\nrat\nwolf\n", NULL, "name/rat/wolf");
  assert_reads ("id,name\nmax,Most\nsum,All\n", NULL, "id|name/max|Most/sum|All");
  assert_reads ("id,name\n", NULL, "id|name");
}

static void
test_faults_name_their_line_and_cause (void)
{
  assert_says ("", NULL, NULL, "t.csv: The file is empty");
  assert_says ("a,b;c\n1,2;3\n", NULL, NULL, "t.csv:1: It is not clear whether commas");
  assert_says ("a,b\nc,d,e\nf,g,h\n", NULL, NULL, "t.csv:1: It is not clear whether this line or line 2");
  assert_says ("id,speed\nrat,1\nbat,1,5\n", NULL, "id", "t.csv:3: This row has more cells");
  assert_says ("id,name\n\n1,\"Rat\n2,Bat\n", NULL, NULL, "t.csv:3: A cell begins with a quotation mark");
  assert_says ("id,name\n1,\"Big\" rat\n2,\"Bat\"\n", NULL, NULL, "t.csv:2: A cell begins with");
  assert_says ("Title\nid,name\n1,Rat\n", NULL, "code",
               ":2: There is no column “code”. The columns are: id, name.");
}

static void
test_rows_with_bad_ids_are_left_out (void)
{
  const char *text = "id,name\r\nrat,\"Big\r\nrat\"\r\n\r\n,Nobody\r\nrat,Again\r\nbat,Bat\r\n";

  assert_says (text, NULL, NULL, "id|name/rat|Big\nrat/bat|Bat");
  assert_says (text, NULL, NULL, "t.csv:5: The id in the column “id” is empty");
  assert_says (text, NULL, NULL, "t.csv:6: The id “rat” is on line 2 already");
  assert_says ("id\n1\n1\n1\n1\n1\n1\n1\n1\n", NULL, NULL, "2 more rows are left out.");
}

static void
test_the_encoding_is_a_setting (void)
{
  const char *gbk = "id,name\r\n1,Rat\r\n2,\xc0\xc7\r\n";

  assert_says (gbk, "GBK", NULL, "2|狼");
  assert_says (gbk, NULL, NULL, "t.csv:3: This line has bytes that are not UTF-8 text");
  assert_says (gbk, NULL, NULL, "Project ▸ Lookup Tables");
  assert_says ("id,name\n2,\xc0", "GBK", NULL, "t.csv:2: This line has bytes that are not GBK text");
  assert_says ("\xef\xbb\xbfid,name\n2,狼", "GBK", NULL, "2|狼");
  assert_says (gbk, "Klingon", NULL, "There is no encoding called “Klingon”");
}

static void
test_id_and_name_may_stand_anywhere (void)
{
  g_autoptr (GFile) file = fixture_file ("t.csv", "hp,Note,Name,ID\n3,,Grey wolf,wolf\n");
  g_autoptr (PienaLookupTable) blank = piena_lookup_table_new ("t", file);
  g_autoptr (PienaLookupTable) table = piena_lookup_table_read (blank);

  g_assert_cmpint (piena_lookup_table_find_row (table, "wolf"), ==, 0);
  g_assert_cmpstr (piena_lookup_table_get_label (table, 0), ==, "Grey wolf");
}

static void
test_rows_are_found_by_id (void)
{
  g_autoptr (GFile) file = fixture_data_file ("tables/monsters.csv");
  g_autoptr (PienaLookupTable) blank = piena_lookup_table_new ("monsters", file);

  blank->label_column = g_strdup ("Note");

  g_autoptr (PienaLookupTable) table = piena_lookup_table_read (blank);
  g_assert_null (table->fault);
  g_assert_cmpint (piena_lookup_table_find_row (table, "wolf"), ==, 1);
  g_assert_cmpint (piena_lookup_table_find_row (table, "Wolf"), ==, -1);
  g_assert_cmpint (piena_lookup_table_find_row (blank, "wolf"), ==, -1);
  g_assert_cmpstr (piena_lookup_table_get_label (table, 1), ==, "Says \"woof\"");
  g_assert_cmpstr (piena_lookup_table_get_label (table, 2), ==, "slime");

  g_object_unref (table->file);
  table->file = fixture_file ("gone.csv", NULL);

  g_autoptr (PienaLookupTable) gone = piena_lookup_table_read (table);
  g_assert_null (gone->rows);
  assert_contains (gone->fault, "gone.csv");
}

static void
test_numbers_are_read_or_called_ambiguous (void)
{
  static const struct
  {
    const char *text;
    PienaDecimalMark mark;
    const char *plain; /* "?" if it is ambiguous */
  } cases[] = {
    { "1,5", PIENA_DECIMAL_POINT, "1.5" },
    { "1,234", PIENA_DECIMAL_LIKELY_POINT, "?" },
    { "1.234", PIENA_DECIMAL_LIKELY_COMMA, "?" },
    { "1.234", PIENA_DECIMAL_LIKELY_POINT, "1.234" },
    { "1,234", PIENA_DECIMAL_LIKELY_COMMA, "1.234" },
    { "1,234", PIENA_DECIMAL_POINT, "1234" },
    { "0,125", PIENA_DECIMAL_LIKELY_POINT, "0.125" },
    { "−1.234,5", PIENA_DECIMAL_POINT, "-1234.5" },
    { "1\u00a0234", PIENA_DECIMAL_COMMA, "1234" },
    { "+,5E-3", PIENA_DECIMAL_POINT, "0.5E-3" },
    { "１２", PIENA_DECIMAL_POINT, "12" },
    { "1,2,3", PIENA_DECIMAL_POINT, NULL },
    { "12 apples", PIENA_DECIMAL_POINT, NULL },
    { "-", PIENA_DECIMAL_POINT, NULL },
    { "nan", PIENA_DECIMAL_POINT, NULL },
    { "1e", PIENA_DECIMAL_POINT, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gboolean is_ambiguous;
      g_autofree char *plain = piena_number_dup_plain (cases[i].text, cases[i].mark, &is_ambiguous);

      g_assert_cmpstr (is_ambiguous ? "?" : plain, ==, cases[i].plain);
    }
}

static void
test_written_text_is_no_formula_and_comes_back (void)
{
  static const char *const parts[] = { "=", "+", "-",  "@",  "＝", "'", "\"",
                                       ",", ";", "\t", "\n", " ",  "a", "狼" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 500; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL), csv = piena_csv_begin ();
      char separator = round % 2 ? ',' : ';';

      for (int i = g_rand_int_range (random, 0, 5); i > 0; i--)
        g_string_append (text, parts[g_rand_int_range (random, 0, G_N_ELEMENTS (parts))]);

      g_autofree char *escaped = piena_csv_escape_formula (text->str);
      g_assert_true (!*escaped || !strchr ("=+-@\t", escaped[strspn (escaped, " ")] ?: 'a'));
      piena_csv_append_row (csv, (const char *[]){ "id", "text", NULL }, separator);
      piena_csv_append_row (csv, (const char *[]){ "1", escaped, NULL }, separator);

      g_autoptr (GBytes) bytes = g_bytes_new (csv->str, csv->len);
      g_autoptr (PienaCsv) read =
          piena_csv_read (bytes, &(PienaCsvOptions){ .key = "id" }, &(PienaIo){ 0 }, NULL);
      g_assert_cmpstr (piena_csv_unescape_formula (((GStrv) read->rows->pdata[0])[1]), ==, text->str);
    }
}

static void
test_limits_are_refused (void)
{
  g_autofree char *commas = g_strnfill (PIENA_MAX_CSV_COLUMNS, ',');
  g_autofree char *wide = g_strconcat ("sep=,\nid", commas, "x\n", NULL);
  g_autoptr (GBytes) large = g_bytes_new_take (g_malloc0 (PIENA_MAX_CSV_SIZE + 1), PIENA_MAX_CSV_SIZE + 1);
  g_autoptr (GError) error = NULL;

  assert_says (wide, NULL, NULL, "t.csv:2: The row has too many cells");
  g_assert_null (piena_csv_read (large, &(PienaCsvOptions){ 0 }, &(PienaIo){ 0 }, &error));
  g_assert_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/csv/every-way-of-saving-gives-the-same", test_every_way_of_saving_gives_the_same);
  g_test_add_func ("/csv/text-stays-as-it-is", test_text_stays_as_it_is);
  g_test_add_func ("/csv/faults-name-their-line-and-cause", test_faults_name_their_line_and_cause);
  g_test_add_func ("/csv/rows-with-bad-ids-are-left-out", test_rows_with_bad_ids_are_left_out);
  g_test_add_func ("/csv/the-encoding-is-a-setting", test_the_encoding_is_a_setting);
  g_test_add_func ("/csv/rows-are-found-by-id", test_rows_are_found_by_id);
  g_test_add_func ("/csv/numbers-are-read-or-called-ambiguous", test_numbers_are_read_or_called_ambiguous);
  g_test_add_func ("/csv/written-text-is-no-formula-and-comes-back",
                   test_written_text_is_no_formula_and_comes_back);
  g_test_add_func ("/csv/limits-are-refused", test_limits_are_refused);
  g_test_add_func ("/csv/id-and-name-may-stand-anywhere", test_id_and_name_may_stand_anywhere);
  return g_test_run ();
}
