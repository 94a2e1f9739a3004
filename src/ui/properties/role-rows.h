/* The group "In Play" of the properties panel: one object's role and events. */
#pragma once

#include "ui/shell/page.h"
#include "ui/widgets/form.h"

#define PIENA_TYPE_ROLE_ROWS (piena_role_rows_get_type ())
G_DECLARE_FINAL_TYPE (PienaRoleRows, piena_role_rows, PIENA, ROLE_ROWS, GObject)

/* Adds the rows for the object @id of @page to @form. Keep the result for as long as the form. */
PienaRoleRows *piena_role_rows_new (PienaForm *form, PienaPage *page, guint id);

/* Shows the object's role and events. The object must exist. */
void piena_role_rows_update (PienaRoleRows *self);
