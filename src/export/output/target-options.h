/* Settings that only one target has. A target describes them in a table, from which the dialog makes its
 * controls. Their values lie in the `options` of the settings, under the target's id. */
#pragma once

#include "export/output/settings.h"

#define PIENA_MAX_OPTION_CHOICES 4

typedef enum
{
  PIENA_TARGET_OPTION_CHOICE, /* its number is the position among the choices */
  PIENA_TARGET_OPTION_NUMBER,
  PIENA_TARGET_OPTION_TEXT,
} PienaTargetOptionType;

typedef struct
{
  const char *name;            /* as a preset spells it; NULL ends a table */
  const char *label, *tooltip; /* untranslated */
  PienaTargetOptionType type;
  const char *choices[PIENA_MAX_OPTION_CHOICES + 1];       /* as a preset spells them */
  const char *choice_labels[PIENA_MAX_OPTION_CHOICES + 1]; /* untranslated */
  double fallback, min, max;
  int digits;           /* the decimals that a number may have */
  const char *text;     /* the default of a text */
  gboolean is_advanced; /* few games need to change it */
} PienaTargetOption;

/* The value that @settings have for the option called @name of @target, or NULL. Unref it. */
GVariant *piena_target_option_dup_value (const PienaExportSettings *settings, const char *target,
                                         const char *name);

/* The number or choice that @settings have for @option of @target; its default if they have none that is
 * valid. */
double piena_target_option_get_number (const PienaExportSettings *settings, const char *target,
                                       const PienaTargetOption *option);

/* The text that @settings have for @option of @target, or its default. It lasts until they are changed. */
const char *piena_target_option_get_text (const PienaExportSettings *settings, const char *target,
                                          const PienaTargetOption *option);

/* Sets the number or choice of @option. A default is not stored. */
void piena_target_option_set_number (PienaExportSettings *settings, const char *target,
                                     const PienaTargetOption *option, double number);

/* Sets the text of @option. A default is not stored. */
void piena_target_option_set_text (PienaExportSettings *settings, const char *target,
                                   const PienaTargetOption *option, const char *text);

/* Fails if @settings give @target a value that its table of @options does not allow, or one that is neither
 * in that table nor among the names in @others, which ends with NULL. */
gboolean piena_target_options_check (const PienaExportSettings *settings, const char *target,
                                     const PienaTargetOption *options, const char *const *others,
                                     GError **error);
