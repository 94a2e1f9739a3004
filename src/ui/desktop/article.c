#include "ui/desktop/article.h"

#include "ui/desktop/markdown.h"
#include "ui/widgets/form.h"

#define INDENT 16     /* pixels */
#define SHORT_CELL 18 /* characters; such a cell is not wrapped */

static gboolean
follow_link (GtkWidget *label, const char *target)
{
  return !g_uri_peek_scheme (target) && gtk_widget_activate_action (label, "manual.go", "s", target);
}

static GtkWidget *
make_text (const PienaBlock *block, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD, NULL);

  gtk_label_set_markup (GTK_LABEL (label), block->markup->str);
  if (style)
    gtk_widget_add_css_class (label, style);
  g_signal_connect (label, "activate-link", G_CALLBACK (follow_link), NULL);
  return label;
}

static GtkWidget *
make_heading (const PienaBlock *block)
{
  GtkWidget *label = make_text (block, block->level == 1   ? "title-1"
                                       : block->level == 2 ? "title-3"
                                                           : "heading");
  g_autofree char *anchor = piena_markdown_dup_anchor (block->text->str);

  gtk_widget_set_margin_top (label, block->level > 1 ? 10 : 0);
  gtk_widget_set_name (label, anchor);
  return label;
}

static GtkWidget *
make_item (const PienaBlock *block)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin-start", INDENT * block->level, NULL);
  GtkWidget *text = make_text (block, NULL);

  gtk_widget_set_hexpand (text, TRUE);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", block->detail, "xalign", 1.0,
                                               "yalign", 0.0, "width-chars", 2, NULL));
  gtk_box_append (GTK_BOX (box), text);
  return box;
}

static GtkWidget *
make_code (const PienaBlock *block)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", block->text->str, "xalign", 0.0, "selectable",
                                   TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, "monospace");
  gtk_widget_add_css_class (label, "code");
  return label;
}

static GtkWidget *
make_table (const PienaBlock *block)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "halign", GTK_ALIGN_FILL, NULL);

  for (guint row = 0; row < block->rows->len; row++)
    {
      const GPtrArray *cells = block->rows->pdata[row];

      for (guint column = 0; column < cells->len; column++)
        {
          GtkWidget *label = make_text (cells->pdata[column], row == 0 ? "heading" : NULL);

          gtk_widget_add_css_class (label, "cell");
          gtk_widget_set_hexpand (label, column + 1 == cells->len);
          gtk_label_set_wrap (GTK_LABEL (label),
                              g_utf8_strlen (gtk_label_get_text (GTK_LABEL (label)), -1) > SHORT_CELL);
          gtk_grid_attach (GTK_GRID (grid), label, (int) column, (int) row, 1, 1);
        }
    }
  return grid;
}

static GtkWidget *
make_picture (const PienaBlock *block, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, block->detail, NULL);
  g_autoptr (GdkTexture) texture = gdk_texture_new_from_filename (path, NULL);

  if (!texture)
    return make_text (block, "dim-label");
  return g_object_new (GTK_TYPE_PICTURE, "paintable", texture, "alternative-text", block->text->str,
                       "content-fit", GTK_CONTENT_FIT_SCALE_DOWN, NULL);
}

static GtkWidget *
make_block (const PienaBlock *block, const char *folder)
{
  switch (block->type)
    {
    case PIENA_BLOCK_HEADING:
      return make_heading (block);
    case PIENA_BLOCK_ITEM:
      return make_item (block);
    case PIENA_BLOCK_CODE:
      return make_code (block);
    case PIENA_BLOCK_TABLE:
      return make_table (block);
    case PIENA_BLOCK_PICTURE:
      return make_picture (block, folder);
    default:
      return make_text (block, NULL);
    }
}

GtkWidget *
piena_article_new (const GPtrArray *blocks, const char *folder)
{
  GtkWidget *article = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);

  gtk_widget_add_css_class (article, "article");
  for (guint i = 0; i < blocks->len; i++)
    gtk_box_append (GTK_BOX (article), make_block (blocks->pdata[i], folder));
  return article;
}

GtkWidget *
piena_article_find_heading (GtkWidget *article, const char *anchor)
{
  GtkWidget *child = gtk_widget_get_first_child (article);

  while (child && g_strcmp0 (gtk_widget_get_name (child), anchor) != 0)
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static gboolean
shows_text (GtkWidget *widget, const char *search)
{
  if (GTK_IS_LABEL (widget))
    return piena_text_matches (search, gtk_label_get_text (GTK_LABEL (widget)));
  return piena_article_find_text (widget, search) != NULL;
}

GtkWidget *
piena_article_find_text (GtkWidget *article, const char *search)
{
  GtkWidget *child = gtk_widget_get_first_child (article);

  while (child && !shows_text (child, search))
    child = gtk_widget_get_next_sibling (child);
  return child;
}
