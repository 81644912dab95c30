#include "cli/ballast-lens.h"
#include "cli/ballast-terminal.h"

#include <glib/gi18n.h>

static void
put_peer (BallastRecords *records, const char *key, BallastMessages *messages, guint peer)
{
  g_autofree char *name = ballast_messages_dup_peer_name (messages, peer);

  if (ballast_messages_get_fold (messages) == BALLAST_FOLD_HOSTS)
    ballast_records_put_text (records, key, name);
  else
    ballast_records_put_number (records, key, g_ascii_strtod (name, NULL));
}

static void
write_records (BallastOutputFormat format, BallastMessages *messages)
{
  g_autoptr (BallastRecords) records = ballast_records_new (format);
  guint n_pairs = 0;
  const BallastTraffic *pairs = ballast_messages_get_traffic (messages, &n_pairs);

  ballast_records_begin_list (records, "rows", "sender,receiver,count,bytes");
  for (guint i = 0; i < n_pairs; i++)
    {
      ballast_records_begin_row (records);
      put_peer (records, "sender", messages, pairs[i].sender);
      put_peer (records, "receiver", messages, pairs[i].receiver);
      ballast_records_put_number (records, "count", pairs[i].count);
      ballast_records_put_number (records, "bytes", pairs[i].bytes);
      ballast_records_end_row (records);
    }
  ballast_records_end_list (records);
}

static void
print_table (BallastMessages *messages)
{
  const char *titles[] = { _ ("Messages"), _ ("Bytes"), _ ("Sender"), _ ("Receiver") };
  g_autoptr (BallastColumns) columns = ballast_columns_new ("rrll");
  guint n_pairs = 0;
  const BallastTraffic *pairs = ballast_messages_get_traffic (messages, &n_pairs);

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    ballast_columns_add (columns, titles[i]);
  for (guint i = 0; i < n_pairs; i++)
    {
      ballast_columns_take (columns, ballast_format_count (pairs[i].count, BALLAST_SCALE_AUTO));
      ballast_columns_take (columns, ballast_format_count (pairs[i].bytes, BALLAST_SCALE_AUTO));
      ballast_columns_take (columns, ballast_messages_dup_peer_name (messages, pairs[i].sender));
      ballast_columns_take (columns, ballast_messages_dup_peer_name (messages, pairs[i].receiver));
    }
  ballast_columns_print (columns);
}

gboolean
ballast_run_messages (BallastCommand *command, GError **error)
{
  g_autoptr (BallastLens) lens = ballast_lens_new (command, FALSE);
  g_autofree char *fold_text = NULL;
  const GOptionEntry entries[] = {
    { "fold", 0, 0, G_OPTION_ARG_FILENAME, &fold_text, N_ ("Between ranks (default) or hosts"), N_ ("UNIT") },
    { NULL },
  };
  guint fold = BALLAST_FOLD_RANKS;

  if (!ballast_command_parse (command, entries, error) ||
      !ballast_parse_nick ("--fold", fold_text, BALLAST_TYPE_FOLD, &fold, error) || !ballast_lens_open (lens, error) ||
      !ballast_command_check_fold (command, fold, error))
    return FALSE;

  g_autoptr (BallastMessages) messages = ballast_messages_new (command->trial, fold, NULL, error);

  if (messages == NULL)
    return FALSE;
  if (ballast_lens_get_focus (lens) != BALLAST_NONE)
    ballast_print_notice (_ ("Messages are those of the whole run, whatever the focus."));
  if (command->format == BALLAST_OUTPUT_TABLE)
    print_table (messages);
  else
    write_records (command->format, messages);
  return TRUE;
}
