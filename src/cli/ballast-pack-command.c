#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"
#include "cli/ballast-waiting.h"
#include "model/ballast-signals-private.h"

#include <glib/gi18n.h>
#include <signal.h>

static gboolean
write_pack (BallastPack *pack, const char *output, GError **error)
{
  g_autoptr (GCancellable) cancellable = ballast_cancel_on_signals ();
  g_autoptr (BallastProgress) progress = ballast_progress_new ();
  g_autoptr (GAsyncResult) result = NULL;

  (void) signal (SIGXFSZ, SIG_IGN);
  ballast_pack_write_async (pack, output, progress, cancellable, ballast_keep_result, &result);
  ballast_wait_for_result (&result, _ ("Packing…"), progress);
  return ballast_pack_write_finish (pack, result, error);
}

gboolean
ballast_command_pack (BallastCommand *self, const char *output, const GArray *metrics, BallastPackFlags flags,
                      GError **error)
{
  g_autoptr (BallastPack) pack = ballast_pack_new (self->trial, metrics != NULL ? (const guint *) metrics->data : NULL,
                                                   metrics != NULL ? metrics->len : 0, flags, NULL, error);

  if (pack == NULL)
    return FALSE;
  for (const char *const *note = ballast_pack_get_notes (pack); *note != NULL; note++)
    ballast_print_notice (*note);

  /* From here on, an error is about the output and not about the profile. */
  g_clear_object (&self->trial);
  if (output != NULL)
    return write_pack (pack, output, error);

  g_autofree char *description = ballast_pack_describe (pack);

  ballast_print_line (_ ("The file would hold %s."), description);
  return TRUE;
}

gboolean
ballast_run_pack (BallastCommand *command, GError **error)
{
  g_autofree char *output = NULL;
  g_auto (GStrv) names = NULL;
  gboolean is_anonymous = FALSE;
  gboolean is_dry_run = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write"), N_ ("FILE.ppk") },
    { "metric", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, N_ ("Pack this metric, and not all; repeatable"),
      N_ ("NAME") },
    { "anonymous", 0, 0, G_OPTION_ARG_NONE, &is_anonymous,
      N_ ("Leave out the metadata that names users, hosts and paths, and the folders in names"), NULL },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &is_dry_run, N_ ("Only say what the file would hold and lack"), NULL },
    { NULL },
  };
  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (guint));

  command->has_no_format = TRUE;
  if (!ballast_command_parse (command, entries, error))
    return FALSE;
  if (output == NULL && !is_dry_run)
    return ballast_refuse_call (error, _ ("Name the file to write with -o FILE.ppk."));
  if (!ballast_lens_open (lens, error))
    return FALSE;

  for (guint i = 0, metric = 0; names != NULL && names[i] != NULL; i++)
    {
      if (!ballast_command_find_metric (command, names[i], &metric, error))
        return FALSE;
      g_array_append_val (metrics, metric);
    }
  return ballast_command_pack (command, is_dry_run ? NULL : output, metrics,
                               is_anonymous ? BALLAST_PACK_ANONYMOUS : BALLAST_PACK_DEFAULT, error);
}
