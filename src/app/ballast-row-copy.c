#include "app/ballast-row-copy.h"

#include <glib/gi18n.h>

#include "app/ballast-row-snapshot.h"
#include "app/ballast-tasks.h"
#include "app/ballast-view-export.h"
#include "app/ballast-window.h"

enum
{
  MAX_COPIED_ROWS = 50000,
  /* Rows × columns. Writing more takes a noticeable time, even if all figures are known. */
  MAX_CELLS_AT_ONCE = 10000,
};

typedef struct
{
  BallastRowSnapshot *snapshot;
  GArray *selection;
  GArray *columns;
} Copy;

static void
copy_free (gpointer data)
{
  Copy *self = data;

  ballast_row_snapshot_unref (self->snapshot);
  g_array_unref (self->selection);
  g_array_unref (self->columns);
  g_free (self);
}

/* What the main loop keeps meanwhile. */
typedef struct
{
  GtkWidget *widget;
  GdkContentProvider *stand_in;
  guint n_rows;
} Promise;

static char *
dup_text (BallastTree *tree, GArray *selection, GArray *columns, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);

  if (!ballast_write_rows (tree, selection, columns, BALLAST_EXPORT_FORMAT_TSV, stream, cancellable, error))
    return NULL;
  return g_strndup (g_memory_output_stream_get_data (memory), g_memory_output_stream_get_data_size (memory));
}

static gboolean
copy_at_once (GtkWidget *widget, BallastTree *tree, GArray *selection, GArray *columns)
{
  if ((gsize) selection->len * columns->len > MAX_CELLS_AT_ONCE)
    return FALSE;

  guint mark = ballast_tree_begin_haste (tree);
  g_autofree char *text = dup_text (tree, selection, columns, NULL, NULL);

  if (!ballast_tree_end_haste (tree, mark) || text == NULL)
    return FALSE;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  return TRUE;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Copy *self = data;
  GError *error = NULL;
  g_autoptr (BallastTree) twin = ballast_row_snapshot_create_twin (self->snapshot);
  char *text = dup_text (twin, self->selection, self->columns, cancellable, &error);

  if (text != NULL)
    g_task_return_pointer (task, text, g_free);
  else
    g_task_return_error (task, error);
}

static void
text_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Promise *promise = user_data;
  g_autoptr (GdkContentProvider) stand_in = promise->stand_in;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), &error);

  /* The table is gone, or the user has copied something else since. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
      gdk_clipboard_get_content (gtk_widget_get_clipboard (promise->widget)) != stand_in)
    return;

  if (text == NULL)
    {
      ballast_show_message (promise->widget, "%s", error->message);
      return;
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (promise->widget), text);
  ballast_show_message (promise->widget, ngettext ("Copied %'u row", "Copied %'u rows", promise->n_rows),
                        promise->n_rows);
}

void
ballast_copy_selected_rows (GtkWidget *widget, BallastRowList *rows, GArray *columns, GCancellable *cancellable)
{
  g_autoptr (GArray) selection = ballast_index_list_dup_selection (BALLAST_INDEX_LIST (rows));

  if (selection->len > MAX_COPIED_ROWS)
    {
      ballast_show_message (widget, _ ("Too many rows to copy. Export View as CSV writes them all."));
      return;
    }
  if (copy_at_once (widget, ballast_row_list_get_tree (rows), selection, columns))
    return;

  Copy copy = { ballast_row_snapshot_new_with_rows (rows, selection), g_array_ref (selection), g_array_ref (columns) };
  Promise promise = { widget, gdk_content_provider_new_typed (G_TYPE_STRING, ""), selection->len };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, text_written, g_memdup2 (&promise, sizeof promise));

  /* Earlier rows that were pasted meanwhile could pass for these. */
  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), promise.stand_in);
  g_task_set_task_data (task, g_memdup2 (&copy, sizeof copy), copy_free);
  ballast_run_task (task, write_in_thread);
}
