/* The libFuzzer target of the CSV reader. Every row that it accepts must be as wide as the header, and be
 * written in a way that reads back to the same. build-aux/fuzz builds and runs it. */
#include "formats/csv/lookup-table.h"
#include "formats/csv/reader.h"
#include "formats/csv/writer.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check_row (GStrv row, guint n_columns)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) records = piena_csv_records_new ();

  g_assert_cmpuint (g_strv_length (row), ==, n_columns);
  piena_csv_append_row (text, (const char *const *) row, ',');
  g_assert_true (piena_csv_split (piena_csv_unify_line_breaks (text->str), 1, ',', G_MAXUINT, records,
                                  &(PienaIo){ 0 }, NULL));
  g_assert_cmpuint (records->len, ==, 1);
  for (char **cell = g_array_index (records, PienaCsvRecord, 0).cells; *cell; cell++)
    g_assert_cmpstr (*cell, ==, *row++);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static const char *const encodings[] = { NULL, NULL, NULL, "GBK", "UTF-16" };
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  const PienaCsvOptions options = { .encoding = encodings[size % G_N_ELEMENTS (encodings)],
                                    .key = size % 2 ? "id" : NULL };
  g_autoptr (PienaCsv) csv = piena_csv_read (bytes, &options, &(PienaIo){ 0 }, &error);
  g_autoptr (PienaLookupTable) blank = piena_lookup_table_new ("table", NULL);
  g_autoptr (PienaLookupTable) table = piena_lookup_table_read_bytes (blank, bytes);

  g_assert_true (csv ? !error : error && g_utf8_validate (error->message, -1, NULL));
  for (guint i = 0; csv && i < csv->rows->len; i++)
    check_row (csv->rows->pdata[i], g_strv_length (csv->columns));
  g_assert_true (table->rows || table->fault);
  if (table->rows && table->rows->len > 0)
    g_assert_cmpint (
        piena_lookup_table_find_row (table, piena_lookup_table_get_id (table, table->rows->len - 1)), ==,
        table->rows->len - 1);
  return 0;
}
