#include "app/ballast-search-bar.h"

#include <glib/gi18n.h>

#include "app/ballast-matches.h"
#include "app/ballast-menus.h"
#include "app/ballast-settings.h"

struct _BallastSearchBar
{
  AdwBin parent_instance;

  GtkWidget *entry;
  GtkLabel *mode_label;
  GtkLabel *status;

  BallastTreeTable *table;
  BallastRowList *rows;
  BallastTreeSearch *search;
  guint typing_idle;
  guint status_idle;
};

G_DEFINE_FINAL_TYPE (BallastSearchBar, ballast_search_bar, ADW_TYPE_BIN)

static guint changed_signal;

static const struct
{
  const char *setting;
  const char *title;
  const char *hint;
} modes[] = {
  [BALLAST_SEARCH_TEXT] = { "text", N_ ("Text"), N_ ("Any part of a name") },
  [BALLAST_SEARCH_GLOB] = { "glob", N_ ("Glob"), N_ ("A whole name, such as MPI_*") },
  [BALLAST_SEARCH_REGEX] = { "regex", N_ ("Regular Expression"), N_ ("Such as send|recv") },
};

static BallastSearchMode
get_mode (void)
{
  g_autofree char *setting = g_settings_get_string (ballast_get_settings (), "search-mode");

  for (guint mode = 0; mode < G_N_ELEMENTS (modes); mode++)
    if (g_str_equal (setting, modes[mode].setting))
      return mode;
  return BALLAST_SEARCH_TEXT;
}

static void
show_status (BallastSearchBar *self, const char *text, gboolean is_failure)
{
  gtk_label_set_text (self->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), text);
  if (is_failure)
    gtk_widget_add_css_class (self->entry, "error");
  else
    gtk_widget_remove_css_class (self->entry, "error");
}

static char *
describe_matches (BallastSearchBar *self, guint count)
{
  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (self->rows));
  guint number = ballast_get_match_number (self->rows, self->search, row);

  if (count == 0)
    return g_strdup (ballast_row_list_get_top (self->rows) == BALLAST_ROOT_ROW ? _ ("No matches")
                                                                               : _ ("No matches in this zoom"));
  if (ballast_has_more_matches (self->rows, self->search))
    return number == BALLAST_NONE ? g_strdup_printf (_ ("More than %'u matches"), count)
                                  /* Translators: the selected match, and how many of the matches are counted. */
                                  : g_strdup_printf (_ ("%1$'u of the first %2$'u"), number + 1, count);
  if (number == BALLAST_NONE)
    return g_strdup_printf (ngettext ("%'u match", "%'u matches", count), count);
  /* Translators: the selected match, and how many there are. */
  return g_strdup_printf (_ ("%1$'u of %2$'u"), number + 1, count);
}

static gboolean
update_status (gpointer user_data)
{
  BallastSearchBar *self = user_data;

  self->status_idle = 0;
  if (self->search == NULL)
    return G_SOURCE_REMOVE;

  guint count = ballast_count_matches (self->rows, self->search);
  g_autofree char *text = describe_matches (self, count);

  show_status (self, text, count == 0);
  return G_SOURCE_REMOVE;
}

static void
queue_status (BallastSearchBar *self)
{
  if (self->search != NULL && self->status_idle == 0)
    self->status_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_status, self, NULL);
}

static void
search_again (BallastSearchBar *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&self->typing_idle, g_source_remove);
  g_clear_object (&self->search);
  if (*text != '\0' && gtk_widget_get_visible (GTK_WIDGET (self)))
    self->search = ballast_tree_search_new (ballast_row_list_get_tree (self->rows), text, get_mode (), &error);
  if (self->search == NULL)
    show_status (self, error != NULL ? error->message : "", error != NULL);
  queue_status (self);
  ballast_tree_table_set_search (self->table, self->search);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
follow_text (gpointer user_data)
{
  BallastSearchBar *self = user_data;

  self->typing_idle = 0;
  search_again (self);
  if (self->search == NULL)
    return G_SOURCE_REMOVE;

  guint row = ballast_index_list_get_selected (BALLAST_INDEX_LIST (self->rows));
  gboolean stays = row != BALLAST_NONE && ballast_tree_search_matches (self->search, row);
  guint first = stays ? BALLAST_NONE : ballast_get_match (self->rows, self->search, 0);

  if (first != BALLAST_NONE)
    ballast_row_list_preview (self->rows, first);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
  return G_SOURCE_REMOVE;
}

/* Keys that came together are answered once. */
static void
text_changed (BallastSearchBar *self)
{
  if (self->typing_idle == 0 && self->rows != NULL)
    self->typing_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, follow_text, self, NULL);
}

static void
mode_changed (BallastSearchBar *self)
{
  gtk_label_set_text (self->mode_label, _ (modes[get_mode ()].title));
  g_object_set (self->entry, "placeholder-text", _ (modes[get_mode ()].hint), NULL);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    text_changed (self);
  else if (gtk_widget_get_visible (GTK_WIDGET (self)) && self->rows != NULL)
    search_again (self);
}

static void
top_changed (BallastSearchBar *self)
{
  if (self->search != NULL && ballast_tree_search_get_tree (self->search) != ballast_row_list_get_tree (self->rows))
    search_again (self);
  queue_status (self);
}

void
ballast_search_bar_step (BallastSearchBar *self, gboolean forward)
{
  if (self->typing_idle != 0)
    {
      g_source_remove (self->typing_idle);
      follow_text (self);
    }
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    ballast_search_bar_open (self);

  guint row = self->search != NULL ? ballast_get_next_match (self->rows, self->search, forward) : BALLAST_NONE;

  if (row == BALLAST_NONE)
    return;
  ballast_row_list_reveal (self->rows, row);
  ballast_table_show_selected (BALLAST_TABLE (self->table));
}

static void
entry_activated (BallastSearchBar *self)
{
  ballast_search_bar_step (self, TRUE);
}

void
ballast_search_bar_open (BallastSearchBar *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    {
      gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
      search_again (self);
    }
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

void
ballast_search_bar_close (BallastSearchBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->table));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  search_again (self);
}

BallastTreeSearch *
ballast_search_bar_get_search (BallastSearchBar *self)
{
  return self->search;
}

void
ballast_search_bar_set_table (BallastSearchBar *self, BallastTreeTable *table)
{
  self->table = table;
  self->rows = g_object_ref (ballast_tree_table_get_rows (table));
  g_signal_connect_swapped (self->rows, "top-changed", G_CALLBACK (top_changed), self);
  g_signal_connect_swapped (self->rows, "refilled", G_CALLBACK (queue_status), self);
  g_signal_connect_swapped (self->rows, "notify::selected", G_CALLBACK (queue_status), self);
}

static void
ballast_search_bar_dispose (GObject *object)
{
  BallastSearchBar *self = BALLAST_SEARCH_BAR (object);

  g_signal_handlers_disconnect_by_data (ballast_get_settings (), self);
  if (self->rows != NULL)
    g_signal_handlers_disconnect_by_data (self->rows, self);
  g_clear_handle_id (&self->typing_idle, g_source_remove);
  g_clear_handle_id (&self->status_idle, g_source_remove);
  g_clear_object (&self->rows);
  g_clear_object (&self->search);
  gtk_widget_dispose_template (GTK_WIDGET (self), BALLAST_TYPE_SEARCH_BAR);

  G_OBJECT_CLASS (ballast_search_bar_parent_class)->dispose (object);
}

static void
ballast_search_bar_class_init (BallastSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ballast_search_bar_dispose;

  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/ballast/Ballast/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, BallastSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, BallastSearchBar, mode_label);
  gtk_widget_class_bind_template_child (widget_class, BallastSearchBar, status);
  ballast_bind_offered_menus (widget_class, "mode_menu", NULL);
  gtk_widget_class_bind_template_callback (widget_class, text_changed);
  gtk_widget_class_bind_template_callback (widget_class, entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, ballast_search_bar_close);
}

static void
ballast_search_bar_init (BallastSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (ballast_get_settings (), "changed::search-mode", G_CALLBACK (mode_changed), self);
  mode_changed (self);
}
