#include "app/ballast-view-export.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/ballast-row-snapshot.h"
#include "app/ballast-tasks.h"
#include "app/ballast-tree-columns.h"

gboolean
ballast_write_rows (BallastTree *tree, GArray *rows, GArray *columns, BallastExportFormat format, GOutputStream *stream,
                    GCancellable *cancellable, GError **error)
{
  if (ballast_tree_as_aligned (tree) != NULL)
    return ballast_aligned_view_export_rows (tree, (const guint *) rows->data, rows->len,
                                             g_array_index (columns, BallastTreeColumn, 0).pairing, format, stream,
                                             cancellable, error);

  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 1; i < columns->len; i++)
    {
      const BallastTreeColumn *column = &g_array_index (columns, BallastTreeColumn, i);

      if (column->other_metric != NULL && column->measure.metric != column[-1].measure.metric)
        g_array_append_val (others, column->measure.metric);
    }
  return ballast_view_export_rows (tree, (const guint *) rows->data, rows->len, ballast_get_main_measure (columns),
                                   (const guint *) others->data, others->len, format, stream, cancellable, error);
}

typedef struct
{
  BallastRowSnapshot *snapshot;
  BallastRowOrder order;
  GArray *columns;
  GPtrArray *profiles;
  GFile *file;
  BallastTrial *folded; /* the trial, if it is to be written as folded stacks */
  char *note;
} Export;

static void
export_free (gpointer data)
{
  Export *self = data;

  ballast_row_snapshot_unref (self->snapshot);
  g_array_unref (self->columns);
  g_ptr_array_unref (self->profiles);
  ballast_row_order_clear (&self->order);
  g_object_unref (self->file);
  g_clear_object (&self->folded);
  g_free (self->note);
  g_free (self);
}

static gboolean
is_same_file (gconstpointer path, gconstpointer other_path)
{
  GStatBuf one;
  GStatBuf other;

  return path != NULL && other_path != NULL && g_stat (path, &one) == 0 && g_stat (other_path, &other) == 0 &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* The ending keeps a table from replacing a part of any profile, or from passing for one. */
static GFile *
choose_target (Export *self, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (self->file);
  g_autofree char *name = g_file_get_basename (self->file);
  g_autofree char *lower = g_ascii_strdown (name, -1);
  const char *ending = self->folded != NULL ? ".folded" : ".csv";
  gboolean has_ending = g_str_has_suffix (lower, ending);
  g_autofree char *whole_name = g_strconcat (name, has_ending ? NULL : ending, NULL);
  g_autoptr (GFile) target = g_file_get_child (folder, whole_name);
  g_autofree char *shown = g_filename_display_name (whole_name);
  gboolean could_be_part = self->folded != NULL && g_file_query_exists (target, NULL) &&
                           is_same_file (self->profiles->pdata[0], g_file_peek_path (folder));

  if (could_be_part || g_ptr_array_find_with_equal_func (self->profiles, g_file_peek_path (target), is_same_file, NULL))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s is the profile itself"), shown);
  else if (!has_ending && g_file_query_exists (target, NULL))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s exists already; choose it by that name to replace it"),
                 shown);
  else
    return g_steal_pointer (&target);
  return NULL;
}

static gboolean
write_folded (Export *self, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (BallastView) view = ballast_view_new (self->folded, ballast_view_choose_kind (self->folded), error);

  if (view != NULL)
    self->note =
        ballast_view_export_folded (view, ballast_get_main_measure (self->columns), stream, cancellable, error);
  return self->note != NULL;
}

/* @rows is NULL for folded stacks. */
static gboolean
write_file (Export *self, BallastRowList *rows, GFile *target, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (target);
  g_autofree char *name = g_strdup_printf (".ballast-%08x.part", g_random_int ());
  g_autoptr (GFile) unfinished = g_file_get_child (folder, name);
  g_autoptr (GOutputStream) stream =
      G_OUTPUT_STREAM (g_file_create (unfinished, G_FILE_CREATE_NONE, cancellable, error));

  if (stream == NULL)
    return FALSE;
  if ((rows == NULL ? write_folded (self, stream, cancellable, error)
                    : ballast_write_rows (ballast_row_list_get_tree (rows),
                                          ballast_index_list_get_all (BALLAST_INDEX_LIST (rows)), self->columns,
                                          BALLAST_EXPORT_FORMAT_CSV, stream, cancellable, error)) &&
      g_output_stream_close (stream, cancellable, error) &&
      g_file_move (unfinished, target, G_FILE_COPY_OVERWRITE, cancellable, NULL, NULL, error))
    return TRUE;

  g_file_delete (unfinished, NULL, NULL);
  return FALSE;
}

static void
export_in_thread (GTask *task, gpointer source_object, gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  GError *error = NULL;
  g_autoptr (GFile) target = choose_target (self, &error);

  if (target == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  g_autoptr (BallastRowList) rows =
      self->folded == NULL ? ballast_row_snapshot_restore (self->snapshot, NULL, &self->order) : NULL;

  if (rows != NULL)
    ballast_row_list_expand_all (rows, ballast_row_list_get_top (rows));
  if (!write_file (self, rows, target, cancellable, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  g_autofree char *name = g_file_get_basename (target);
  g_autofree char *shown = g_filename_display_name (name);

  if (rows == NULL)
    {
      g_task_return_pointer (
          task, g_strchomp (g_strdup_printf (_ ("Exported the stacks to %1$s. %2$s"), shown, self->note)), g_free);
      return;
    }

  guint n_rows = ballast_index_list_get_length (BALLAST_INDEX_LIST (rows));

  g_task_return_pointer (
      task, g_strdup_printf (ngettext ("Exported %'u row to %s", "Exported %'u rows to %s", n_rows), n_rows, shown),
      g_free);
}

void
ballast_export_view_async (BallastRowList *rows, GArray *columns, GFile *file, gboolean is_folded,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  BallastTree *tree = ballast_row_list_get_tree (rows);
  Export *self = g_new (Export, 1);

  *self = (Export){
    .snapshot = ballast_row_snapshot_new (rows),
    .columns = g_array_ref (columns),
    .profiles = g_ptr_array_new_with_free_func (g_free),
    .file = g_object_ref (file),
    .folded = is_folded ? g_object_ref (ballast_view_get_trial (ballast_tree_get_view (tree, 0))) : NULL,
  };
  ballast_row_order_set (&self->order, ballast_row_list_get_order (rows));
  for (guint trial = 0; trial < ballast_tree_get_n_trials (tree); trial++)
    g_ptr_array_add (self->profiles,
                     g_strdup (ballast_trial_get_path (ballast_view_get_trial (ballast_tree_get_view (tree, trial)))));
  g_task_set_task_data (task, self, export_free);
  ballast_run_task (task, export_in_thread);
}

char *
ballast_export_view_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
