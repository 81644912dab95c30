#include "app/ballast-text-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/ballast-labels.h"
#include "app/ballast-style.h"

struct _BallastTextTable
{
  BallastTable parent_instance;

  const BallastTextSource *source;
  gpointer user_data;
  guint n_entries;
  BallastIndexList *list;
  char *needle;
};

G_DEFINE_FINAL_TYPE (BallastTextTable, ballast_text_table, BALLAST_TYPE_TABLE)

static guint activated_signal;

typedef struct
{
  guint entry;
  double number;
  char *collation_key;
} SortItem;

static char *
dup_text (BallastTextTable *self, guint entry, guint column)
{
  g_autofree char *text = self->source->dup_text (self->user_data, entry, column);

  return g_utf8_make_valid (text != NULL ? text : "", -1);
}

static gboolean
show_whole_text (GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  return pango_layout_is_ellipsized (gtk_label_get_layout (label)) &&
         ballast_set_tooltip (tooltip, gtk_label_get_text (label));
}

static GtkWidget *
create_label (BallastTable *table, guint column)
{
  if (BALLAST_TEXT_TABLE (table)->source->columns[column].kind == BALLAST_COLUMN_NUMBER)
    return g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 6, "css-classes",
                         (const char *[]){ "numeric", NULL }, NULL);

  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode",
                                   TRUE, "has-tooltip", TRUE, NULL);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (show_whole_text), NULL);
  return label;
}

static GtkWidget *
ballast_text_table_create_cell (BallastTable *table, guint column)
{
  GtkWidget *label = create_label (table, column);

  ballast_name_row_after (label);
  return label;
}

static void
ballast_text_table_fill_cell (BallastTable *table, GtkWidget *cell, guint column, guint entry)
{
  BallastTextTable *self = BALLAST_TEXT_TABLE (table);

  if (entry == BALLAST_NONE)
    return;

  g_autofree char *text = dup_text (self, entry, column);
  gtk_label_set_text (GTK_LABEL (cell), text);
  if (self->source->is_marked != NULL && self->source->is_marked (self->user_data, entry, column))
    gtk_widget_add_css_class (cell, "marked");
  else
    gtk_widget_remove_css_class (cell, "marked");
}

static char *
ballast_text_table_explain_column (BallastTable *table, guint column)
{
  return g_strdup (_ (BALLAST_TEXT_TABLE (table)->source->columns[column].explanation));
}

static gboolean
matches (BallastTextTable *self, guint entry)
{
  if (self->source->is_listed != NULL && !self->source->is_listed (self->user_data, entry))
    return FALSE;
  if (*self->needle == '\0')
    return TRUE;

  for (guint column = 0; column < self->source->n_columns; column++)
    if (self->source->columns[column].kind == BALLAST_COLUMN_TEXT)
      {
        g_autofree char *text = dup_text (self, entry, column);
        g_autofree char *folded = g_utf8_casefold (text, -1);

        if (strstr (folded, self->needle) != NULL)
          return TRUE;
      }
  return FALSE;
}

/* Unknown numbers come last in either order. */
static int
compare_items (gconstpointer first, gconstpointer second, gpointer descending)
{
  const SortItem *a = first;
  const SortItem *b = second;

  if (isnan (a->number) || isnan (b->number))
    return (isnan (a->number) != 0) - (isnan (b->number) != 0);

  int order = a->collation_key != NULL ? strcmp (a->collation_key, b->collation_key)
                                       : (a->number > b->number) - (a->number < b->number);
  return *(gboolean *) descending ? -order : order;
}

static void
sort_entries (BallastTextTable *self, GArray *entries, guint column, gboolean descending)
{
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (SortItem), entries->len);

  for (guint i = 0; i < entries->len; i++)
    {
      SortItem item = { .entry = g_array_index (entries, guint, i) };

      if (self->source->columns[column].kind == BALLAST_COLUMN_NUMBER)
        item.number = self->source->get_number (self->user_data, item.entry, column);
      else
        {
          g_autofree char *text = dup_text (self, item.entry, column);
          g_autofree char *folded = g_utf8_casefold (text, -1);

          item.collation_key = g_utf8_collate_key_for_filename (folded, -1);
        }
      g_array_append_val (items, item);
    }

  g_array_sort_with_data (items, compare_items, &descending);
  for (guint i = 0; i < items->len; i++)
    {
      g_array_index (entries, guint, i) = g_array_index (items, SortItem, i).entry;
      g_free (g_array_index (items, SortItem, i).collation_key);
    }
}

static void
ballast_text_table_sort (BallastTable *table)
{
  BallastTextTable *self = BALLAST_TEXT_TABLE (table);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean descending = FALSE;
  guint column = ballast_table_get_sorted_column (table, &descending);

  for (guint entry = 0; entry < self->n_entries; entry++)
    if (matches (self, entry))
      g_array_append_val (entries, entry);
  if (column != BALLAST_NONE)
    sort_entries (self, entries, column, descending);

  ballast_index_list_replace (self->list, entries);
  if (ballast_index_list_find (self->list, ballast_index_list_get_selected (self->list)) == BALLAST_NONE)
    ballast_index_list_select (self->list, BALLAST_NONE);
}

static void
ballast_text_table_activate (BallastTable *table, guint entry)
{
  g_signal_emit (table, activated_signal, 0, entry);
}

static void
ballast_text_table_copy (BallastTable *table, guint entry)
{
  BallastTextTable *self = BALLAST_TEXT_TABLE (table);
  g_auto (GStrv) cells = g_new0 (char *, self->source->n_columns + 1);

  for (guint column = 0; column < self->source->n_columns; column++)
    cells[column] = dup_text (self, entry, column);

  g_autofree char *text = g_strjoinv ("\t", cells);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
ballast_text_table_finalize (GObject *object)
{
  BallastTextTable *self = BALLAST_TEXT_TABLE (object);

  g_object_unref (self->list);
  g_free (self->needle);

  G_OBJECT_CLASS (ballast_text_table_parent_class)->finalize (object);
}

static void
ballast_text_table_class_init (BallastTextTableClass *klass)
{
  BallastTableClass *table_class = BALLAST_TABLE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ballast_text_table_finalize;
  table_class->create_cell = ballast_text_table_create_cell;
  table_class->fill_cell = ballast_text_table_fill_cell;
  table_class->explain_column = ballast_text_table_explain_column;
  table_class->sort = ballast_text_table_sort;
  table_class->activate = ballast_text_table_activate;
  table_class->copy = ballast_text_table_copy;

  activated_signal = g_signal_new ("activated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
ballast_text_table_init (BallastTextTable *self)
{
  self->list = ballast_index_list_new ();
  self->needle = g_strdup ("");
}

void
ballast_text_table_set_source (BallastTextTable *self, const char *accessible_name, const BallastTextSource *source,
                               guint n_entries, gpointer user_data)
{
  g_return_if_fail (self->source == NULL);

  self->source = source;
  self->n_entries = n_entries;
  self->user_data = user_data;
  for (guint i = 0; i < source->n_columns; i++)
    ballast_table_add_column (BALLAST_TABLE (self), source->columns[i].name, _ (source->columns[i].title),
                              source->columns[i].kind);
  ballast_text_table_sort (BALLAST_TABLE (self));
  ballast_table_set_list (BALLAST_TABLE (self), self->list, accessible_name);
}

BallastIndexList *
ballast_text_table_get_list (BallastTextTable *self)
{
  return self->list;
}

void
ballast_text_table_search (BallastTextTable *self, const char *text)
{
  g_free (self->needle);
  self->needle = g_strstrip (g_utf8_casefold (text, -1));
  ballast_text_table_sort (BALLAST_TABLE (self));
  ballast_table_scroll_to_top (BALLAST_TABLE (self));
}

void
ballast_text_table_reload (BallastTextTable *self)
{
  ballast_text_table_sort (BALLAST_TABLE (self));
  ballast_table_refresh (BALLAST_TABLE (self));
}
