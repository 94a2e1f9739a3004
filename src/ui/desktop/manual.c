#include "ui/desktop/manual.h"

#include "base/paths.h"
#include "ui/desktop/article.h"
#include "ui/desktop/markdown.h"
#include "ui/widgets/form.h"

/* One page of the manual, as a row of the list at its side. */
#define PIENA_TYPE_TOPIC (piena_topic_get_type ())
G_DECLARE_FINAL_TYPE (PienaTopic, piena_topic, PIENA, TOPIC, GtkListBoxRow)

struct _PienaTopic
{
  GtkListBoxRow parent_instance;
  char *name, *text;
  char *folder; /* that it was read from */
  GPtrArray *blocks;
  GPtrArray *original; /* the blocks of the English page if this is a translation, else NULL */
  const char *title;
};

G_DEFINE_FINAL_TYPE (PienaTopic, piena_topic, GTK_TYPE_LIST_BOX_ROW)

#define PIENA_TYPE_MANUAL (piena_manual_get_type ())
G_DECLARE_FINAL_TYPE (PienaManual, piena_manual, PIENA, MANUAL, GtkWindow)

struct _PienaManual
{
  GtkWindow parent_instance;
  GtkEditable *search;
  GtkListBox *topics;
  GtkScrolledWindow *scroller;
  GtkViewport *viewport;

  GQueue trail;      /* the rows that were shown, the current one first */
  GtkWidget *target; /* to scroll to once the page is laid out, or NULL */
};

G_DEFINE_FINAL_TYPE (PienaManual, piena_manual, GTK_TYPE_WINDOW)

static void
piena_topic_finalize (GObject *object)
{
  PienaTopic *topic = PIENA_TOPIC (object);

  g_free (topic->name);
  g_free (topic->text);
  g_free (topic->folder);
  g_ptr_array_unref (topic->blocks);
  g_clear_pointer (&topic->original, g_ptr_array_unref);
  G_OBJECT_CLASS (piena_topic_parent_class)->finalize (object);
}

static void
piena_topic_class_init (PienaTopicClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = piena_topic_finalize;
}

static void
piena_topic_init (PienaTopic *self)
{
}

/* NULL if there is no such page. */
static char *
read_page (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *bytes = NULL;

  return g_str_has_suffix (name, ".md") && g_file_get_contents (path, &bytes, NULL, NULL)
             ? g_utf8_make_valid (bytes, -1)
             : NULL;
}

/* Translations lie in folders such as "zh_CN", under the names of the English pages. */
static void
translate_topic (PienaTopic *topic)
{
  for (const char *const *language = g_get_language_names (); *language && !topic->original; language++)
    {
      g_autofree char *folder = g_build_filename (topic->folder, *language, NULL);
      g_autofree char *text = read_page (folder, topic->name);

      if (!text)
        continue;
      topic->original = topic->blocks;
      topic->blocks = piena_markdown_parse (text);
      PIENA_SWAP (topic->text, text);
      PIENA_SWAP (topic->folder, folder);
    }
}

static void
add_topic (PienaManual *self, const char *folder, const char *name)
{
  char *text = read_page (folder, name);

  if (!text)
    return;

  PienaTopic *topic = g_object_new (PIENA_TYPE_TOPIC, NULL);
  topic->name = g_strdup (name);
  topic->folder = g_strdup (folder);
  topic->text = text;
  topic->blocks = piena_markdown_parse (topic->text);
  translate_topic (topic);
  topic->title = topic->blocks->len ? ((PienaBlock *) topic->blocks->pdata[0])->text->str : topic->name;

  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (topic),
                              g_object_new (GTK_TYPE_LABEL, "label", topic->title, "xalign", 0.0, "ellipsize",
                                            PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL));
  piena_widget_set_name (GTK_WIDGET (topic), topic->title);
  gtk_list_box_append (self->topics, GTK_WIDGET (topic));
}

/* What a map maker needs comes first; the other pages follow by their titles. */
static int
get_rank (const PienaTopic *topic)
{
  static const char *const first[] = { "manual.md",   "tutorial.md", "tools.md",         "buildings.md",
                                       "turning.md",  "rules.md",    "painted-maps.md",  "masks.md",
                                       "art.md",      "atlases.md",  "starter-art.md",   "projects.md",
                                       "classes.md",  "forms.md",    "tables.md",        "prefabs.md",
                                       "renaming.md", "play.md",     "export.md",        "saving.md",
                                       "merging.md",  "tiled.md",    "tiled-loaders.md", "flare.md",
                                       "cocos.md",    NULL };
  int rank = 0;

  while (first[rank] && !g_str_equal (first[rank], topic->name))
    rank++;
  return rank;
}

static int
compare_topics (GtkListBoxRow *a, GtkListBoxRow *b, gpointer data)
{
  int order = get_rank (PIENA_TOPIC (a)) - get_rank (PIENA_TOPIC (b));

  return order ?: g_utf8_collate (PIENA_TOPIC (a)->title, PIENA_TOPIC (b)->title);
}

static gboolean
is_found (GtkListBoxRow *row, gpointer search)
{
  return piena_text_matches (gtk_editable_get_text (search), PIENA_TOPIC (row)->text);
}

static gboolean
scroll_to_target (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PienaManual *self = PIENA_MANUAL (widget);
  graphene_rect_t box;

  if (self->target && gtk_widget_get_height (self->target) == 0)
    return G_SOURCE_CONTINUE;
  if (self->target && gtk_widget_compute_bounds (self->target, gtk_viewport_get_child (self->viewport), &box))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), box.origin.y);
  self->target = NULL;
  return G_SOURCE_REMOVE;
}

static void
scroll_to (PienaManual *self, GtkWidget *block)
{
  self->target = block;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_target, NULL, NULL);
}

static void
scroll_to_match (PienaManual *self)
{
  const char *search = gtk_editable_get_text (self->search);

  if (*search)
    scroll_to (self, piena_article_find_text (gtk_viewport_get_child (self->viewport), search));
}

static void
topic_selected (PienaManual *self, GtkListBoxRow *row)
{
  if (!row)
    return;
  if (row != g_queue_peek_head (&self->trail))
    g_queue_push_head (&self->trail, row);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "manual.back", self->trail.length > 1);

  self->target = NULL;
  gtk_viewport_set_child (self->viewport,
                          piena_article_new (PIENA_TOPIC (row)->blocks, PIENA_TOPIC (row)->folder));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  scroll_to_match (self);
}

/* The link that was followed goes away with its page, and must not take the focus along. */
static void
show_row (PienaManual *self, GtkListBoxRow *row)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  gtk_list_box_select_row (self->topics, row);
}

/* Links on English pages name English headings. A translation has the same ones, in the same order. */
static char *
dup_own_anchor (const PienaTopic *topic, const char *anchor)
{
  for (guint i = 0, own = 0; topic->original && i < topic->original->len; i++)
    {
      const PienaBlock *english = topic->original->pdata[i];

      if (english->type != PIENA_BLOCK_HEADING)
        continue;
      while (own < topic->blocks->len
             && ((PienaBlock *) topic->blocks->pdata[own])->type != PIENA_BLOCK_HEADING)
        own++;

      g_autofree char *english_anchor = piena_markdown_dup_anchor (english->text->str);
      if (own < topic->blocks->len && g_str_equal (english_anchor, anchor))
        return piena_markdown_dup_anchor (((PienaBlock *) topic->blocks->pdata[own])->text->str);
      own++;
    }
  return g_strdup (anchor);
}

static void
go (GtkWidget *widget, const char *action, GVariant *target)
{
  PienaManual *self = PIENA_MANUAL (widget);
  g_auto (GStrv) parts = g_strsplit (g_variant_get_string (target, NULL), "#", 2);
  GtkListBoxRow *row;

  if (!parts[0])
    return;

  g_autofree char *name = g_path_get_basename (parts[0]);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->topics, i)); i++)
    if (g_str_equal (PIENA_TOPIC (row)->name, name))
      show_row (self, row);
  if (!parts[1])
    return;

  g_autofree char *anchor = dup_own_anchor (g_queue_peek_head (&self->trail), parts[1]);
  scroll_to (self, piena_article_find_heading (gtk_viewport_get_child (self->viewport), anchor));
}

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PienaManual *self = PIENA_MANUAL (widget);

  g_queue_pop_head (&self->trail);
  show_row (self, g_queue_peek_head (&self->trail));
}

static void
find (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (PIENA_MANUAL (widget)->search));
  gtk_editable_select_region (PIENA_MANUAL (widget)->search, 0, -1);
}

static void
search_accepted (PienaManual *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->topics, 0);

  while (row && !is_found (row, self->search))
    row = gtk_list_box_get_row_at_index (self->topics, gtk_list_box_row_get_index (row) + 1);
  if (row)
    show_row (self, row);
  scroll_to_match (self);
}

static void
piena_manual_finalize (GObject *object)
{
  g_queue_clear (&PIENA_MANUAL (object)->trail);
  G_OBJECT_CLASS (piena_manual_parent_class)->finalize (object);
}

static void
piena_manual_class_init (PienaManualClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = piena_manual_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/piena/Piena/desktop/manual.ui");
  gtk_widget_class_bind_template_child (widget_class, PienaManual, search);
  gtk_widget_class_bind_template_child (widget_class, PienaManual, topics);
  gtk_widget_class_bind_template_child (widget_class, PienaManual, scroller);
  gtk_widget_class_bind_template_child (widget_class, PienaManual, viewport);
  gtk_widget_class_bind_template_callback (widget_class, topic_selected);
  gtk_widget_class_bind_template_callback (widget_class, search_accepted);
  gtk_widget_class_install_action (widget_class, "manual.go", "s", go);
  gtk_widget_class_install_action (widget_class, "manual.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "manual.find", NULL, find);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "manual.find", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
piena_manual_init (PienaManual *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "manual.back", FALSE);
  gtk_list_box_set_sort_func (self->topics, compare_topics, NULL, NULL);
  gtk_list_box_set_filter_func (self->topics, is_found, self->search, NULL);

  g_autofree char *path = piena_data_path ("manual");
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    add_topic (self, path, name);
  show_row (self, gtk_list_box_get_row_at_index (self->topics, 0));
}

void
piena_manual_present (PienaWindow *window)
{
  GtkWindow *manual = piena_window_get_feature (window, PIENA_TYPE_MANUAL);

  if (!manual)
    {
      /* In a group of its own, it can be read while a dialog is open. */
      g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

      manual = g_object_new (PIENA_TYPE_MANUAL, NULL);
      gtk_window_group_add_window (group, manual);
      piena_window_add_feature (window, g_object_ref (manual));
      g_signal_connect_swapped (window, "destroy", G_CALLBACK (gtk_window_destroy), manual);
    }
  gtk_window_present (manual);
}
