#include "export/output/target-options.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static GVariant *
dup_values (const PienaExportSettings *settings, const char *target)
{
  return settings->options ? g_variant_lookup_value (settings->options, target, G_VARIANT_TYPE_VARDICT)
                           : NULL;
}

GVariant *
piena_target_option_dup_value (const PienaExportSettings *settings, const char *target, const char *name)
{
  g_autoptr (GVariant) values = dup_values (settings, target);

  return values ? g_variant_lookup_value (values, name, NULL) : NULL;
}

/* NAN if @option does not allow @value; 0 for any text that it does. */
static double
read_value (const PienaTargetOption *option, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
    {
      for (int i = 0; option->choices[i]; i++)
        if (g_ascii_strcasecmp (option->choices[i], g_variant_get_string (value, NULL)) == 0)
          return i;
      return option->type == PIENA_TARGET_OPTION_TEXT ? 0 : NAN;
    }

  double number = g_variant_is_of_type (value, G_VARIANT_TYPE_INT64)    ? (double) g_variant_get_int64 (value)
                  : g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE) ? g_variant_get_double (value)
                                                                        : NAN;
  return option->type == PIENA_TARGET_OPTION_NUMBER && number >= option->min && number <= option->max
                 && (option->digits > 0 || number == round (number))
             ? number
             : NAN;
}

double
piena_target_option_get_number (const PienaExportSettings *settings, const char *target,
                                const PienaTargetOption *option)
{
  g_autoptr (GVariant) value = piena_target_option_dup_value (settings, target, option->name);
  double number = value ? read_value (option, value) : NAN;

  return isnan (number) ? option->fallback : number;
}

const char *
piena_target_option_get_text (const PienaExportSettings *settings, const char *target,
                              const PienaTargetOption *option)
{
  g_autoptr (GVariant) value = piena_target_option_dup_value (settings, target, option->name);

  /* Its parent may be unpacked anew for each look, so the value's own text would not last. */
  return value && g_variant_is_of_type (value, G_VARIANT_TYPE_STRING)
             ? g_intern_string (g_variant_get_string (value, NULL))
             : option->text;
}

/* @value is floating, or NULL for the default. */
static void
set_value (PienaExportSettings *settings, const char *target, const char *name, GVariant *value)
{
  g_autoptr (GVariant) values = dup_values (settings, target);

  piena_extra_set (&values, name, value);
  piena_extra_set (&settings->options, target, values);
}

void
piena_target_option_set_number (PienaExportSettings *settings, const char *target,
                                const PienaTargetOption *option, double number)
{
  if (number != piena_target_option_get_number (settings, target, option))
    set_value (settings, target, option->name,
               number == option->fallback ? NULL
               : option->choices[0]       ? g_variant_new_string (option->choices[(int) number])
               : number == round (number) ? g_variant_new_int64 ((gint64) number)
                                          : g_variant_new_double (number));
}

void
piena_target_option_set_text (PienaExportSettings *settings, const char *target,
                              const PienaTargetOption *option, const char *text)
{
  if (!g_str_equal (text, piena_target_option_get_text (settings, target, option)))
    set_value (settings, target, option->name,
               g_str_equal (text, option->text) ? NULL : g_variant_new_string (text));
}

static gboolean
refuse (const PienaTargetOption *option, GError **error)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) option->choices);

  if (option->type == PIENA_TARGET_OPTION_CHOICE)
    g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                 _ ("The export setting “%s” must be one of these: %s."), option->name, choices);
  else if (option->type == PIENA_TARGET_OPTION_TEXT)
    g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                 _ ("The export setting “%s” must be a text."), option->name);
  else
    g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                 option->digits ? _ ("The export setting “%s” must be a number from %.0f to %.0f.")
                                : _ ("The export setting “%s” must be a whole number from %.0f to %.0f."),
                 option->name, option->min, option->max);
  return FALSE;
}

gboolean
piena_target_options_check (const PienaExportSettings *settings, const char *target,
                            const PienaTargetOption *options, const char *const *others, GError **error)
{
  g_autoptr (GVariant) values = dup_values (settings, target);

  for (gsize i = 0; values && i < g_variant_n_children (values); i++)
    {
      const PienaTargetOption *option = options;
      g_autofree char *name = NULL;
      g_autoptr (GVariant) value = NULL;

      g_variant_get_child (values, i, "{sv}", &name, &value);
      while (option->name && !g_str_equal (option->name, name))
        option++;
      if (option->name && isnan (read_value (option, value)))
        return refuse (option, error);
      if (!option->name && !g_strv_contains (others, name))
        {
          g_set_error (error, PIENA_FORMAT_ERROR, PIENA_FORMAT_ERROR_BROKEN,
                       _ ("There is no export setting called “%s”."), name);
          return FALSE;
        }
    }
  return TRUE;
}
