#include "ui/element-editor/sibling-row.h"

#include "ui/art/chosen-elements.h"
#include "ui/art/element-picker.h"
#include "ui/widgets/form.h"

#include <glib/gi18n.h>

struct _PienaSiblingRow
{
  GtkBox parent_instance;
  const PienaSibling *sibling;
  PienaPage *page;
  GtkWidget *choose, *clear, *label;
};

G_DEFINE_FINAL_TYPE (PienaSiblingRow, piena_sibling_row, GTK_TYPE_BOX)

typedef struct
{
  gsize offset;
  int id;
} Entry;

static gboolean
apply_entry (PienaElement *element, gconstpointer data)
{
  const Entry *entry = data;
  int old = G_STRUCT_MEMBER (int, element, entry->offset);

  G_STRUCT_MEMBER (int, element, entry->offset) = entry->id;
  return old != entry->id;
}

static void
set_id (PienaSiblingRow *self, int id)
{
  piena_page_change_elements (self->page, _ (self->sibling->step), NULL, apply_entry,
                              &(Entry){ self->sibling->offset, id });
}

static void
picked (gpointer self, const GArray *tiles)
{
  set_id (self, (int) piena_tile_id (g_array_index (tiles, PienaTile, 0)));
}

static void
choose_clicked (PienaSiblingRow *self)
{
  piena_pick_elements (self->page,
                       &(PienaPick){ _ (self->sibling->title), _ ("C_hoose"),
                                     piena_page_get_palette (self->page), FALSE, picked },
                       GTK_WIDGET (self));
}

static void
clear_clicked (PienaSiblingRow *self)
{
  set_id (self, PIENA_NO_ELEMENT);
}

/* The id counts in the element's own palette, so the same id in two palettes is not the same element. */
void
piena_sibling_row_refresh (PienaSiblingRow *self, PienaPage *page)
{
  g_autoptr (GPtrArray) elements = piena_page_list_elements (page);
  PienaPalette *palette = piena_page_get_palette (page);
  int id = G_STRUCT_MEMBER (int, elements->pdata[0], self->sibling->offset);
  gboolean mixed = !palette && id != PIENA_NO_ELEMENT;

  self->page = page;
  for (guint i = 1; i < elements->len; i++)
    mixed |= G_STRUCT_MEMBER (int, elements->pdata[i], self->sibling->offset) != id;

  const PienaElement *named = palette && id != PIENA_NO_ELEMENT ? piena_palette_lookup (palette, id) : NULL;
  g_autofree char *name = named ? piena_element_dup_label (named) : g_strdup (_ (self->sibling->none));
  gtk_label_set_text (GTK_LABEL (self->label), mixed ? C_ ("the values differ", "Mixed") : name);
  gtk_widget_set_sensitive (self->choose, palette != NULL);
  gtk_widget_set_sensitive (self->clear, mixed || id != PIENA_NO_ELEMENT);
}

static void
piena_sibling_row_class_init (PienaSiblingRowClass *klass)
{
}

static void
piena_sibling_row_init (PienaSiblingRow *self)
{
}

GtkWidget *
piena_sibling_row_new (const PienaSibling *sibling)
{
  PienaSiblingRow *self = g_object_new (PIENA_TYPE_SIBLING_ROW, "spacing", 4, NULL);

  self->sibling = sibling;
  self->label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->choose = g_object_new (GTK_TYPE_BUTTON, "child", self->label, "hexpand", TRUE, NULL);
  self->clear = piena_icon_button_new ("edit-clear-symbolic", _ (sibling->clear));
  piena_widget_set_label (self->choose, _ (sibling->choose));
  gtk_box_append (GTK_BOX (self), self->choose);
  gtk_box_append (GTK_BOX (self), self->clear);
  g_signal_connect_swapped (self->choose, "clicked", G_CALLBACK (choose_clicked), self);
  g_signal_connect_swapped (self->clear, "clicked", G_CALLBACK (clear_clicked), self);
  return GTK_WIDGET (self);
}
