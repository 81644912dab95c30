#include "formats/limit-fixtures.h"

#define MEBIBYTE ((gsize) 1 << 20)

void
limit_append_gzip (GString *file, const void *data, gsize size, gboolean is_tight)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, is_tight ? 6 : 1);
  g_autofree char *member = g_malloc (size + 1024);
  gsize length = 0;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), data, size, member, size + 1024,
                                        G_CONVERTER_INPUT_AT_END, &(gsize){ 0 }, &length, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_string_append_len (file, member, (gssize) length);
}

void
limit_write_bomb (const char *name, const LimitBomb *bomb)
{
  g_autoptr (GString) file = g_string_new (NULL);
  g_autoptr (GString) member = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new_len (bomb->piece, (gssize) MAX (strlen (bomb->piece), 1));

  while (text->len < MEBIBYTE)
    g_string_append_len (text, text->str, (gssize) text->len);
  limit_append_gzip (member, text->str, text->len, bomb->is_tight);

  limit_append_gzip (file, bomb->start, strlen (bomb->start), FALSE);
  for (gsize size = 0; size < bomb->mebibytes * MEBIBYTE; size += text->len)
    g_string_append_len (file, member->str, (gssize) member->len);
  if (bomb->end != NULL)
    limit_append_gzip (file, bomb->end, strlen (bomb->end), FALSE);
  g_free (testing_write_file (name, file->str, (gssize) file->len));
}

char *
limit_repeat (const char *start, const char *piece, guint n_pieces, const char *end)
{
  GString *text = g_string_new (start);
  gboolean is_numbered = strchr (piece, '%') != NULL;

  for (guint i = 0; i < n_pieces; i++)
    if (is_numbered)
      g_string_append_printf (text, piece, i);
    else
      g_string_append (text, piece);
  return g_string_free (g_string_append (text, end), FALSE);
}

void
limit_write_trace (guint n_counters, guint depth)
{
  enum
  {
    TIMER = 1,
    FIRST_COUNTER = 2,
    INIT = 60000,
  };
  typedef struct
  {
    gint32 event;
    guint16 node;
    guint16 thread;
    gint64 parameter;
    guint64 time;
  } Record;

  g_autoptr (GString) definitions = g_string_new ("9 dynamic_trace_events\n1 TAU_USER 0 \"f\" EntryExit\n");
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (Record));

  g_array_append_vals (records, (Record[]){ { INIT, .parameter = 3 }, { TIMER, .parameter = 1 } }, 2);
  for (guint i = 0; i < n_counters; i++)
    {
      g_string_append_printf (definitions, "%u TAUEVENT 1 \"C%u\" TriggerValue\n", FIRST_COUNTER + i, i);
      g_array_append_vals (records, &(Record){ (gint32) (FIRST_COUNTER + i) }, 1);
    }
  for (guint i = 1; i < depth; i++)
    g_array_append_vals (records, &(Record){ TIMER, .parameter = 1, .time = i }, 1);
  fixture_write ("run/events.0.edf", definitions->str);
  g_free (testing_write_file ("run/tautrace.0.0.0.trc", records->data, (gssize) (records->len * sizeof (Record))));
}

void
limit_write_cube (const char *xml, guint n_metrics_with_values)
{
  g_autoptr (GByteArray) archive = g_byte_array_new ();

  for (guint i = 0; i < n_metrics_with_values; i++)
    cube_add_metric (archive, 0, i, (double[]){ 1 }, 1, 1);
  cube_finish (archive, 0, xml);
  g_free (testing_write_file ("a.cubex", archive->data, archive->len));
}
