#include "ui/desktop/preferences.h"

#include "ui/desktop/theme.h"
#include "ui/run/engine-preferences.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

static const char *const themes[] = { "system", "light", "dark" };

static gboolean
theme_to_position (GValue *position, GVariant *theme, gpointer data)
{
  for (guint i = 0; i < G_N_ELEMENTS (themes); i++)
    if (g_str_equal (g_variant_get_string (theme, NULL), themes[i]))
      g_value_set_uint (position, i);
  return TRUE;
}

static GVariant *
position_to_theme (const GValue *position, const GVariantType *type, gpointer data)
{
  guint i = g_value_get_uint (position);

  return i < G_N_ELEMENTS (themes) ? g_variant_new_string (themes[i]) : NULL;
}

static GtkWidget *
make_theme_choice (GSettings *settings)
{
  GtkWidget *choice =
      piena_choice_new ((const char *const[]){ N_ ("As the desktop"), N_ ("Light"), N_ ("Dark"), NULL }, 0);

  g_settings_bind_with_mapping (settings, "theme", choice, "selected", G_SETTINGS_BIND_DEFAULT,
                                theme_to_position, position_to_theme, NULL, NULL);
  return choice;
}

static GtkWidget *
make_number (GSettings *settings, const char *key, int step)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_autoptr (GVariant) limits = NULL;
  int min, max;

  g_object_get (settings, "settings-schema", &schema, NULL);

  g_autoptr (GSettingsSchemaKey) about = g_settings_schema_get_key (schema, key);
  g_autoptr (GVariant) range = g_settings_schema_key_get_range (about);
  g_variant_get (range, "(&sv)", NULL, &limits);
  g_variant_get (limits, "(ii)", &min, &max);

  GtkWidget *spin = piena_spin_new (min, min, max, 0);
  gtk_spin_button_set_increments (GTK_SPIN_BUTTON (spin), step, 4 * step);
  g_settings_bind (settings, key, spin, "value", G_SETTINGS_BIND_DEFAULT);
  return spin;
}

static GtkWidget *
make_check (GSettings *settings, const char *key)
{
  GtkWidget *check = piena_check_new (FALSE);

  g_settings_bind (settings, key, check, "active", G_SETTINGS_BIND_DEFAULT);
  return check;
}

/* A number field takes what was typed when it loses the focus. */
static gboolean
drop_focus (GtkWindow *dialog)
{
  gtk_window_set_focus (dialog, NULL);
  return GDK_EVENT_PROPAGATE;
}

void
piena_preferences_present (PienaWindow *window)
{
  GSettings *settings = piena_window_get_settings (window);
  PienaForm *form = piena_form_new ();

  piena_form_add_heading (form, _ ("Appearance"));
  piena_form_add (form, _ ("Theme"), _ ("The colors of the window"), make_theme_choice (settings));
  piena_form_add (form, _ ("Grid strength (%)"), _ ("How much the grid’s lines cover the art"),
                  make_number (settings, "grid-strength", 5));
  piena_form_add (form, _ ("Smooth enlarged art"), _ ("Good for painted art; leave it off for pixel art"),
                  make_check (settings, "smooth"));
  piena_form_add_heading (form, _ ("Game"));
  piena_engine_preferences_add (form, settings);
  piena_form_add (form, _ ("Export on save"), _ ("Repeats the last export of the map, or of its project"),
                  make_check (settings, "export-on-save"));
  piena_form_add_heading (form, _ ("Resources"));
  piena_form_add (form, _ ("Play animations"), _ ("Turning them off saves power"),
                  make_check (settings, "animate"));
  piena_form_add (form, _ ("Undo memory (MiB)"), _ ("For each map. Past it, the oldest steps are forgotten."),
                  make_number (settings, "undo-memory", 16));

  PienaDialog *dialog = piena_dialog_new (_ ("Preferences"), NULL, GTK_WIDGET (form));
  gtk_window_set_default_size (GTK_WINDOW (dialog), 380, -1);
  gtk_window_set_resizable (GTK_WINDOW (dialog), FALSE);
  g_signal_connect (dialog, "close-request", G_CALLBACK (drop_focus), NULL);
  piena_dialog_present (dialog, piena_window_get_content (window));
}

static void
limit_history (PienaWindow *window, PienaPage *page)
{
  guint64 bytes = (guint64) g_settings_get_int (piena_window_get_settings (window), "undo-memory") << 20;

  piena_history_set_limit (piena_page_get_history (page), MIN (bytes, G_MAXSIZE));
}

static void
limit_histories (PienaWindow *window)
{
  for (guint i = 0; i < piena_window_count_pages (window); i++)
    limit_history (window, piena_window_get_nth_page (window, i));
}

void
piena_preferences_apply (PienaWindow *window)
{
  piena_theme_follow (window);
  g_signal_connect (window, "page-added", G_CALLBACK (limit_history), NULL);
  g_signal_connect_object (piena_window_get_settings (window), "changed::undo-memory",
                           G_CALLBACK (limit_histories), window, G_CONNECT_SWAPPED);
}
