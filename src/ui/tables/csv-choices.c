#include "ui/tables/csv-choices.h"

#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name, *label;
} encodings[] = {
  { "UTF-8", N_ ("UTF-8") },
  { "GBK", N_ ("GBK (Simplified Chinese)") },
  { "GB18030", N_ ("GB 18030 (Chinese)") },
  { "BIG5", N_ ("Big5 (Traditional Chinese)") },
  { "CP932", N_ ("Shift JIS (Japanese)") },
  { "CP949", N_ ("Windows-949 (Korean)") },
  { "WINDOWS-1252", N_ ("Windows-1252 (Western)") },
  { "WINDOWS-1250", N_ ("Windows-1250 (Central European)") },
  { "WINDOWS-1251", N_ ("Windows-1251 (Cyrillic)") },
  { "WINDOWS-1253", N_ ("Windows-1253 (Greek)") },
  { "WINDOWS-1254", N_ ("Windows-1254 (Turkish)") },
  { "WINDOWS-1255", N_ ("Windows-1255 (Hebrew)") },
  { "WINDOWS-1256", N_ ("Windows-1256 (Arabic)") },
  { "WINDOWS-1257", N_ ("Windows-1257 (Baltic)") },
  { "WINDOWS-1258", N_ ("Windows-1258 (Vietnamese)") },
  { "WINDOWS-874", N_ ("Windows-874 (Thai)") },
  { "MACINTOSH", N_ ("Mac Roman") },
  { "UTF-16", N_ ("UTF-16 (Excel’s Unicode text)") },
};

GtkWidget *
piena_encoding_choice_new (const char *encoding)
{
  const char *labels[G_N_ELEMENTS (encodings) + 2] = { NULL };
  guint selected = G_N_ELEMENTS (encodings);

  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      labels[i] = encodings[i].label;
      if (g_ascii_strcasecmp (encoding ?: "UTF-8", encodings[i].name) == 0)
        selected = i;
    }

  /* A project's file may name any other. */
  labels[selected] = labels[selected] ?: encoding;
  return piena_choice_new (labels, selected);
}

const char *
piena_encoding_choice_get (GtkWidget *choice)
{
  guint selected = gtk_drop_down_get_selected (GTK_DROP_DOWN (choice));

  if (selected < G_N_ELEMENTS (encodings))
    return selected == 0 ? NULL : encodings[selected].name;
  return gtk_string_object_get_string (gtk_drop_down_get_selected_item (GTK_DROP_DOWN (choice)));
}

void
piena_choose_csv_file (GtkWidget *parent, const char *title, GFile *folder, PienaChosenFunc func,
                       gpointer data)
{
  PienaChoice choice = { .mode = PIENA_CHOOSE_OPEN, .title = title, .folder = folder };

  choice.filters[0] =
      piena_filter_new (_ ("CSV files"), (const char *const[]){ ".csv", ".tsv", ".tab", ".txt", NULL });
  piena_prompt_files (parent, &choice, func, data);
}
