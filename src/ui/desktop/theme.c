#include "ui/desktop/theme.h"

#define PORTAL "org.freedesktop.portal.Desktop"
#define APPEARANCE "org.freedesktop.appearance"
#define SCHEME "color-scheme"
#define SCHEME_DARK 1
#define DARK_SUFFIX "-dark"

#define PIENA_TYPE_THEME (piena_theme_get_type ())
G_DECLARE_FINAL_TYPE (PienaTheme, piena_theme, PIENA, THEME, GObject)

struct _PienaTheme
{
  GObject parent_instance;
  GSettings *settings;
  GDBusProxy *portal;
  GCancellable *cancellable;
  gboolean desktop_is_dark;
};

G_DEFINE_FINAL_TYPE (PienaTheme, piena_theme, G_TYPE_OBJECT)

/* Such a theme is dark whatever is asked of it, and has a light twin. */
static void
leave_dark_theme (GtkSettings *gtk)
{
  g_autofree char *name = NULL;

  g_object_get (gtk, "gtk-theme-name", &name, NULL);
  if (!name || !g_str_has_suffix (name, DARK_SUFFIX))
    return;
  name[strlen (name) - strlen (DARK_SUFFIX)] = '\0';
  g_object_set (gtk, "gtk-theme-name", name, NULL);
}

static void
apply (PienaTheme *theme)
{
  GtkSettings *gtk = gtk_settings_get_default ();
  g_autofree char *wanted = g_settings_get_string (theme->settings, "theme");
  gboolean light = g_str_equal (wanted, "light");
  gboolean forced = light || g_str_equal (wanted, "dark") || theme->desktop_is_dark;
  const char *property = "gtk-application-prefer-dark-theme";

  gtk_settings_reset_property (gtk, "gtk-theme-name");
  if (light)
    leave_dark_theme (gtk);
  if (forced)
    g_object_set (gtk, property, !light, NULL);
  else
    gtk_settings_reset_property (gtk, property);
}

/* The portal wraps its answer in one variant or two. */
static void
take_scheme (PienaTheme *theme, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_VARIANT))
    {
      g_autoptr (GVariant) inner = g_variant_get_variant (value);

      take_scheme (theme, inner);
    }
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT32))
    {
      theme->desktop_is_dark = g_variant_get_uint32 (value) == SCHEME_DARK;
      apply (theme);
    }
}

static void
portal_changed (GDBusProxy *portal, const char *sender, const char *signal, GVariant *parameters,
                PienaTheme *theme)
{
  const char *group, *key;
  g_autoptr (GVariant) value = NULL;

  if (!g_variant_is_of_type (parameters, G_VARIANT_TYPE ("(ssv)")))
    return;
  g_variant_get (parameters, "(&s&sv)", &group, &key, &value);
  if (g_str_equal (group, APPEARANCE) && g_str_equal (key, SCHEME))
    take_scheme (theme, value);
}

static void
scheme_read (GObject *portal, GAsyncResult *result, gpointer theme)
{
  g_autoptr (GVariant) answer = g_dbus_proxy_call_finish (G_DBUS_PROXY (portal), result, NULL);
  g_autoptr (GVariant) value =
      answer && g_variant_n_children (answer) ? g_variant_get_child_value (answer, 0) : NULL;

  if (value)
    take_scheme (theme, value);
}

/* A desktop without the portal has no preference beyond GTK's own settings. */
static void
portal_found (GObject *source, GAsyncResult *result, gpointer data)
{
  GDBusProxy *portal = g_dbus_proxy_new_for_bus_finish (result, NULL);
  PienaTheme *theme = data;

  if (!portal)
    return;
  theme->portal = portal;
  g_signal_connect_object (portal, "g-signal::SettingChanged", G_CALLBACK (portal_changed), theme, 0);
  g_dbus_proxy_call (portal, "Read", g_variant_new ("(ss)", APPEARANCE, SCHEME), G_DBUS_CALL_FLAGS_NONE, -1,
                     theme->cancellable, scheme_read, theme);
}

static void
piena_theme_finalize (GObject *object)
{
  PienaTheme *theme = PIENA_THEME (object);

  g_cancellable_cancel (theme->cancellable);
  g_clear_object (&theme->portal);
  g_object_unref (theme->cancellable);
  g_object_unref (theme->settings);
  G_OBJECT_CLASS (piena_theme_parent_class)->finalize (object);
}

static void
piena_theme_class_init (PienaThemeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_theme_finalize;
}

static void
piena_theme_init (PienaTheme *self)
{
  self->cancellable = g_cancellable_new ();
}

void
piena_theme_follow (PienaWindow *window)
{
  PienaTheme *theme = g_object_new (PIENA_TYPE_THEME, NULL);

  theme->settings = g_object_ref (piena_window_get_settings (window));
  piena_window_add_feature (window, theme);
  g_signal_connect_object (theme->settings, "changed::theme", G_CALLBACK (apply), theme, G_CONNECT_SWAPPED);
  apply (theme);
  g_dbus_proxy_new_for_bus (G_BUS_TYPE_SESSION,
                            G_DBUS_PROXY_FLAGS_DO_NOT_LOAD_PROPERTIES | G_DBUS_PROXY_FLAGS_DO_NOT_AUTO_START,
                            NULL, PORTAL, "/org/freedesktop/portal/desktop",
                            "org.freedesktop.portal.Settings", theme->cancellable, portal_found, theme);
}
