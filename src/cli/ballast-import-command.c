#include "cli/ballast-library-command.h"
#include "cli/ballast-terminal.h"
#include "cli/ballast-waiting.h"
#include "library/ballast-file-paths-private.h"
#include "model/ballast-signals-private.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  BallastImport *import;
  char **paths;
  gboolean is_dry;
  gboolean has_searched;
  GError *error;
} Work;

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  work->has_searched =
      ballast_import_search (work->import, (const char *const *) work->paths, cancellable, &work->error);
  if (work->has_searched && !work->is_dry)
    ballast_import_run (work->import, cancellable, &work->error);
  g_task_return_boolean (task, TRUE);
}

static void
do_work (Work *work)
{
  g_autoptr (GCancellable) cancellable = ballast_cancel_on_signals ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, ballast_keep_result, (gpointer) &result);

  g_task_set_task_data (task, work, NULL);
  g_task_run_in_thread (task, work_in_thread);
  ballast_wait_for_import (&result, work->import);
}

static void
write_records (BallastOutputFormat format, GPtrArray *items)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);

  ballast_records_begin_list (records, "trials",
                              "location,format,threads,result,application,experiment,trial,path,message");
  for (guint i = 0; i < items->len; i++)
    {
      BallastImportItem *item = items->pdata[i];
      guint n_threads = ballast_import_item_get_n_threads (item);
      g_autofree char *path = ballast_import_item_dup_stored_path (item);
      g_autofree char *message = ballast_import_item_dup_message (item);

      ballast_records_begin_row (records);
      ballast_records_put_text (records, "location", ballast_import_item_get_location (item));
      ballast_records_put_text (records, "format", ballast_import_item_get_format (item));
      ballast_records_put_number (records, "threads", n_threads > 0 ? (double) n_threads : NAN);
      ballast_records_put_text (records, "result",
                                ballast_get_nick (BALLAST_TYPE_IMPORT_STATE, ballast_import_item_get_state (item)));
      ballast_records_put_text (records, "application", ballast_import_item_get_application (item));
      ballast_records_put_text (records, "experiment", ballast_import_item_get_experiment (item));
      ballast_records_put_text (records, "trial", ballast_import_item_get_name (item));
      ballast_records_put_text (records, "path", path);
      ballast_records_put_text (records, "message", message);
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static char *
dup_names (BallastImportItem *item)
{
  g_autofree char *path = ballast_import_item_dup_stored_path (item);

  if (path != NULL)
    return g_strdup (path + strlen (BALLAST_LIBRARY_PREFIX));
  return g_strjoin ("/", ballast_import_item_get_application (item), ballast_import_item_get_experiment (item),
                    ballast_import_item_get_name (item), NULL);
}

static void
print_table (BallastImport *import)
{
  const char *titles[] = { _ ("Result"), _ ("Threads"), _ ("Format"), _ ("Trial"), C_ ("origin", "From") };
  const char *results[] = {
    /* Translators: what became of a trial; a known one is in the library already. */
    [BALLAST_IMPORT_READY] = _ ("ready"),           [BALLAST_IMPORT_DONE] = _ ("imported"),
    [BALLAST_IMPORT_KNOWN] = _ ("known"),           [BALLAST_IMPORT_REFUSED] = _ ("refused"),
    [BALLAST_IMPORT_UNREADABLE] = _ ("unreadable"),
  };
  g_autoptr (BallastColumns) columns = ballast_columns_new ("lrlll");
  GPtrArray *items = ballast_import_get_items (import);
  g_autofree char *summary = ballast_import_summarize (import);
  g_autofree char *here = g_get_current_dir ();

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    ballast_columns_add (columns, titles[i]);
  for (guint i = 0; i < items->len; i++)
    {
      BallastImportItem *item = items->pdata[i];
      guint n_threads = ballast_import_item_get_n_threads (item);
      const char *format = ballast_import_item_get_format (item);
      const char *location = ballast_import_item_get_location (item);
      const char *relative = ballast_path_skip_prefix (location, here);

      ballast_columns_add (columns, results[ballast_import_item_get_state (item)]);
      ballast_columns_take (columns, n_threads > 0 ? g_strdup_printf ("%u", n_threads) : g_strdup (""));
      ballast_columns_add (columns, format != NULL ? format : "");
      ballast_columns_take (columns, dup_names (item));
      ballast_columns_add (columns, relative != NULL && *relative != '\0' ? relative : location);
    }
  ballast_columns_print (columns);
  ballast_print_paragraph (summary);
}

/* Returns how many trials failed. */
static guint
print_messages (BallastImport *import)
{
  GPtrArray *items = ballast_import_get_items (import);
  guint n_failed = 0;

  for (const char *const *notice = ballast_import_get_notices (import); *notice != NULL; notice++)
    ballast_print_notice (*notice);
  for (guint i = 0; i < items->len; i++)
    {
      BallastImportState state = ballast_import_item_get_state (items->pdata[i]);
      g_autofree char *message = ballast_import_item_dup_message (items->pdata[i]);
      g_autofree char *text = g_strconcat (ballast_import_item_get_location (items->pdata[i]), ": ", message, NULL);

      if (state == BALLAST_IMPORT_REFUSED || state == BALLAST_IMPORT_UNREADABLE)
        {
          ballast_print_error (text);
          n_failed++;
        }
      else if (message != NULL && state != BALLAST_IMPORT_KNOWN)
        ballast_print_notice (text);
    }
  return n_failed;
}

gboolean
ballast_run_library_import (BallastLibraryCall *call, GError **error)
{
  g_autofree char *application = NULL;
  g_autofree char *experiment = NULL;
  g_autoptr (BallastImport) import = ballast_import_new (call->library);
  Work work = { .import = import };
  const GOptionEntry entries[] = {
    { "application", 0, 0, G_OPTION_ARG_FILENAME, &application, N_ ("The application of all trials"), N_ ("NAME") },
    { "experiment", 0, 0, G_OPTION_ARG_FILENAME, &experiment, N_ ("The experiment of all trials"), N_ ("NAME") },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &work.is_dry, N_ ("Only list what would be imported"), NULL },
    { NULL },
  };

  if (!ballast_library_call_parse_words (call, entries, 1, G_MAXUINT, error))
    return FALSE;

  work.paths = call->words;
  ballast_import_set_place (import, application, experiment);
  do_work (&work);
  if (work.has_searched && call->command->format == BALLAST_OUTPUT_TABLE)
    print_table (import);
  else if (work.has_searched)
    write_records (call->command->format, ballast_import_get_items (import));

  guint n_failed = print_messages (import);
  if (work.error != NULL)
    g_propagate_error (error, work.error);
  else if (n_failed > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 ngettext ("%u trial or file was left out.", "%u trials or files were left out.", n_failed), n_failed);
  return work.error == NULL && n_failed == 0;
}
