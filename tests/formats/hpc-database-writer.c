/* Writes small version 4 databases, as doc/FORMATS.md of HPCToolkit lays them out. */

#include "formats/hpc-fixtures.h"

#define N_THREADS 3
#define N_IDS 4 /* for each metric, `function` and `execution` */
#define FIRST_SUMMARY_ID 10

typedef struct
{
  char **words;
  guint parent;
  guint depth;
  double values[N_THREADS][N_IDS];
  GByteArray *children;
} Context;

/* The file's order of threads means nothing. */
static const guint thread_of_profile[] = { BALLAST_NONE, 2, 1, 0 };

static void
patch (GByteArray *file, gsize offset, guint64 number, guint size)
{
  for (guint i = 0; i < size; i++)
    file->data[offset + i] = number >> 8 * i;
}

static gsize
put (GByteArray *file, guint64 number, guint size)
{
  g_byte_array_set_size (file, file->len + size);
  patch (file, file->len - size, number, size);
  return file->len - size;
}

static gsize
put_words (GByteArray *file, const guint64 *words, guint n_words)
{
  for (guint i = 0; i < n_words; i++)
    put (file, words[i], 8);
  return file->len - 8 * n_words;
}

#define PUT_WORDS(file, ...) put_words (file, (guint64[]){ __VA_ARGS__ }, sizeof (guint64[]){ __VA_ARGS__ } / 8)

static gsize
put_text (GByteArray *file, const char *text)
{
  g_byte_array_append (file, (const guint8 *) text, strlen (text) + 1);
  return file->len - strlen (text) - 1;
}

static GByteArray *
start_file (const char *header, guint n_sections)
{
  GByteArray *file = g_byte_array_new ();

  g_byte_array_append (file, (const guint8 *) header, 14);
  put (file, 4, 2);
  for (guint i = 0; i < n_sections; i++)
    PUT_WORDS (file, 0, 0);
  return file;
}

/* Its header is what was written last. */
static void
set_section (GByteArray *file, guint place, gsize start)
{
  patch (file, place, file->len - start, 8);
  patch (file, place + 8, start, 8);
}

static void
finish_file (GByteArray *file, const char *footer, const char *name)
{
  g_byte_array_append (file, (const guint8 *) footer, 8);
  g_free (testing_write_file (name, file->data, file->len));
  g_byte_array_unref (file);
}

static gboolean
is_kind (const Context *context, const char *kind)
{
  return g_str_equal (context->words[0], kind);
}

static gboolean
is_enclosed (const Context *context)
{
  return is_kind (context, "loop") || is_kind (context, "line");
}

static void
read_costs (Context *context, const char *text)
{
  for (guint thread = 0; thread < N_THREADS; thread++)
    {
      double *values = context->values[thread];

      values[0] = values[1] = g_ascii_strtod (text, (char **) &text);
      values[2] = values[3] = values[0] != 0;
    }
}

/* A context's id is its index. */
static Context *
parse_tree (const char *tree, guint *n_contexts)
{
  g_autoptr (GArray) contexts = g_array_new (FALSE, TRUE, sizeof (Context));
  g_auto (GStrv) lines = g_strsplit (tree, "\n", -1);

  g_array_set_size (contexts, 1);
  for (char **line = lines; *line != NULL && **line != '\0'; line++)
    {
      const Context *all = (const Context *) contexts->data;
      guint indent = strspn (*line, " >");
      const char *costs = strchr (*line, '=');
      Context context = { g_strsplit (*line + indent, " ", -1), contexts->len - 1, indent / 2 + 1 };

      if (**line == '>')
        context.depth = all[context.parent].depth + 1;
      while (all[context.parent].depth >= context.depth)
        context.parent = all[context.parent].parent;
      read_costs (&context, costs != NULL ? costs + 1 : "");
      g_array_append_val (contexts, context);
    }

  Context *all = (Context *) contexts->data;

  for (guint i = contexts->len; i-- > 1;)
    for (guint thread = 0; thread < N_THREADS; thread++)
      for (guint id = 0; id < N_IDS; id++)
        if (id % 2 == 1 || is_enclosed (&all[i]))
          all[all[i].parent].values[thread][id] += all[i].values[thread][id];

  *n_contexts = contexts->len;
  return g_array_steal (contexts, NULL);
}

static void
write_metrics (GByteArray *meta, const char *const names[2])
{
  gsize scopes[] = { PUT_WORDS (meta, put_text (meta, "function"), 3),
                     PUT_WORDS (meta, put_text (meta, "execution"), 2) };
  gsize sum = put_text (meta, "$$");
  gsize parts[2][3];

  for (guint64 i = 0; i < 2; i++)
    {
      parts[i][0] = put_text (meta, names[i]);
      parts[i][1] = PUT_WORDS (meta, scopes[0], 2 * i, scopes[1], 2 * i + 1);
      parts[i][2] = PUT_WORDS (meta, scopes[0], sum, (FIRST_SUMMARY_ID + 2 * i) << 16, scopes[1], sum,
                               (FIRST_SUMMARY_ID + 2 * i + 1) << 16);
    }

  /* The stride is wider than the records, as a later version's would be. */
  gsize metrics = meta->len;

  for (guint i = 0; i < 2; i++)
    PUT_WORDS (meta, parts[i][0], parts[i][1], parts[i][2], 2 | 2 << 16, G_MAXUINT64);
  set_section (meta, 0x30, PUT_WORDS (meta, metrics, 2 | 40ULL << 32 | 16ULL << 40 | 24ULL << 48, 0, 0));
}

static void
write_context (GByteArray *meta, Context *contexts, guint64 id, gsize file, gsize module)
{
  Context *context = &contexts[id];
  GByteArray *siblings = contexts[context->parent].children;
  guint64 size = context->children->len;
  guint64 children = size > 0 ? meta->len : 0;
  guint64 number = g_ascii_strtoull (context->words[1], NULL, 0);

  g_byte_array_append (meta, context->children->data, size);
  if (is_kind (context, "entry"))
    PUT_WORDS (siblings, size, children, id, put_text (meta, context->words[1]));
  else if (is_kind (context, "address"))
    PUT_WORDS (siblings, size, children, id | 0x02030104ULL << 32, 0, module, number);
  else if (is_enclosed (context))
    PUT_WORDS (siblings, size, children, id | (is_kind (context, "loop") ? 0x02010002ULL : 0x02020002ULL) << 32, 1,
               file, number);
  else
    {
      gboolean is_call = is_kind (context, "call");
      gsize function = PUT_WORDS (meta, put_text (meta, context->words[1]), is_call ? module : 0, 0, file,
                                  g_ascii_strtoull (context->words[2], NULL, 10));

      PUT_WORDS (siblings, size, children, id | (is_call ? 0x01000101ULL : 0x01000201ULL) << 32, 0, function);
    }
}

static void
write_meta (Context *contexts, guint n_contexts, const char *const metrics[2])
{
  GByteArray *meta = start_file ("HPCTOOLKITmeta", 8);
  gsize title = put_text (meta, "test");

  set_section (meta, 0x10, PUT_WORDS (meta, title, 0));

  gsize kinds = PUT_WORDS (meta, put_text (meta, "NODE"), put_text (meta, "CORE"), put_text (meta, "RANK"),
                           put_text (meta, "THREAD"), put_text (meta, "GPUCONTEXT"), put_text (meta, "GPUSTREAM"));

  set_section (meta, 0x20, PUT_WORDS (meta, kinds, 6));
  write_metrics (meta, metrics);

  gsize module = PUT_WORDS (meta, 0, put_text (meta, "/bin/app"));
  gsize file = PUT_WORDS (meta, 0, put_text (meta, "/work/a.c"));

  for (guint id = 0; id < n_contexts; id++)
    contexts[id].children = g_byte_array_new ();
  for (guint id = n_contexts; id-- > 1;)
    write_context (meta, contexts, id, file, module);

  gsize entry_points = meta->len;

  g_byte_array_append (meta, contexts[0].children->data, contexts[0].children->len);
  set_section (meta, 0x40, PUT_WORDS (meta, entry_points, contexts[0].children->len / 32 | 32 << 16));
  finish_file (meta, "_meta.db", "db/meta.db");
}

static double
get_value (const Context *context, guint profile, guint id)
{
  if (profile > 0)
    return context->values[thread_of_profile[profile]][id];
  return context->values[0][id] + context->values[1][id] + context->values[2][id];
}

static void
put_value (GByteArray *file, guint key, guint key_size, double value)
{
  guint64 bits = 0;

  memcpy (&bits, &value, sizeof bits);
  if (value == 0)
    return;
  put (file, key, key_size);
  put (file, bits, 8);
}

/* Writes the index after the values that start at @start, and the record of both to @records. */
static void
finish_block (GByteArray *file, gsize start, guint value_size, GByteArray *index, GByteArray *records)
{
  PUT_WORDS (records, (file->len - start) / value_size, start, index->len / (22 - value_size), file->len);
  g_byte_array_append (file, index->data, index->len);
  g_byte_array_set_size (index, 0);
}

static void
finish_records (GByteArray *file, GByteArray *records, guint64 stride)
{
  gsize start = file->len;

  g_byte_array_append (file, records->data, records->len);
  set_section (file, 0x10, PUT_WORDS (file, start, records->len / stride | stride << 32));
}

#define ID(kind, number) (kind) | (guint64) (number) << 32, number

static void
write_profiles (const Context *contexts, guint n_contexts)
{
  GByteArray *file = start_file ("HPCTOOLKITprof", 2);
  g_autoptr (GByteArray) records = g_byte_array_new ();
  g_autoptr (GByteArray) index = g_byte_array_new ();
  gsize tuples[] = {
    PUT_WORDS (file, 4, ID (0, 0xa1), ID (1, 9), ID (2, 0), ID (3, 0)),
    PUT_WORDS (file, 4, ID (0, 0xa1), ID (2, 0), ID (4, 1), ID (5, 7)),
    PUT_WORDS (file, 4, ID (0, 0xa0), ID (1, 2), ID (2, 1), ID (3, 0)),
  };

  for (guint profile = 0; profile <= N_THREADS; profile++)
    {
      gsize start = file->len;

      for (guint context = 0; context < n_contexts; context++)
        {
          put (index, context, 4);
          put (index, (file->len - start) / 10, 8);
          for (guint id = 0; id < N_IDS; id++)
            put_value (file, id + (profile == 0 ? FIRST_SUMMARY_ID : 0), 2,
                       get_value (&contexts[context], profile, id));
        }
      finish_block (file, start, 10, index, records);
      PUT_WORDS (records, profile > 0 ? tuples[thread_of_profile[profile]] : 0, profile == 0);
    }
  finish_records (file, records, 48);
  finish_file (file, "_prof.db", "db/profile.db");
}

static void
write_by_context (const Context *contexts, guint n_contexts)
{
  GByteArray *file = start_file ("HPCTOOLKITctxt", 1);
  g_autoptr (GByteArray) records = g_byte_array_new ();
  g_autoptr (GByteArray) index = g_byte_array_new ();

  for (guint context = 0; context < n_contexts; context++)
    {
      gsize start = file->len;

      for (guint id = 0; id < N_IDS; id++)
        {
          put (index, id, 2);
          put (index, (file->len - start) / 12, 8);
          for (guint profile = 1; profile <= N_THREADS; profile++)
            put_value (file, profile, 4, get_value (&contexts[context], profile, id));
        }
      finish_block (file, start, 12, index, records);
    }
  finish_records (file, records, 32);
  finish_file (file, "__ctx.db", "db/cct.db");
}

void
hpc_write_database (const char *tree, const char *first_metric, const char *second_metric)
{
  guint n_contexts = 0;
  g_autofree Context *contexts = parse_tree (tree, &n_contexts);

  write_meta (contexts, n_contexts, (const char *[]){ first_metric, second_metric });
  write_profiles (contexts, n_contexts);
  write_by_context (contexts, n_contexts);
  for (guint i = 0; i < n_contexts; i++)
    {
      g_strfreev (contexts[i].words);
      g_byte_array_unref (contexts[i].children);
    }
}
