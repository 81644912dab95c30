#include "formats/tau/ballast-tau-metadata-private.h"

#include <glib/gi18n-lib.h>

#define MAX_MEGABYTES 64

/* An open <attribute> or <array_element>. */
typedef struct
{
  gsize outer_key_length;
  guint n_children;
} Level;

struct _BallastTauMetadata
{
  GString *pairs; /* name, NUL, value, NUL, and so on */
  GString *key;
  GString *text;
  GArray *levels;
};

BallastTauMetadata *
ballast_tau_metadata_new (void)
{
  BallastTauMetadata *self = g_new0 (BallastTauMetadata, 1);

  self->pairs = g_string_new (NULL);
  self->key = g_string_new (NULL);
  self->text = g_string_new (NULL);
  self->levels = g_array_new (FALSE, FALSE, sizeof (Level));
  return self;
}

void
ballast_tau_metadata_free (BallastTauMetadata *self)
{
  g_string_free (self->pairs, TRUE);
  g_string_free (self->key, TRUE);
  g_string_free (self->text, TRUE);
  g_array_unref (self->levels);
  g_free (self);
}

void
ballast_tau_metadata_clear (BallastTauMetadata *self)
{
  g_string_truncate (self->pairs, 0);
  g_string_truncate (self->key, 0);
  g_string_truncate (self->text, 0);
  g_array_set_size (self->levels, 0);
}

void
ballast_tau_metadata_append (BallastTauMetadata *self, const BallastTauMetadata *other)
{
  g_string_append_len (self->pairs, other->pairs->str, (gssize) other->pairs->len);
}

static Level *
innermost_level (BallastTauMetadata *self)
{
  return self->levels->len > 0 ? &g_array_index (self->levels, Level, self->levels->len - 1) : NULL;
}

static gboolean
check_size (BallastTauMetadata *self, GError **error)
{
  gsize size = self->pairs->len + self->key->len + self->text->len + self->levels->len * sizeof (Level);
  if (size <= (gsize) MAX_MEGABYTES << 20)
    return TRUE;

  g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT, _ ("A thread's metadata is past the limit of %d MiB."),
               MAX_MEGABYTES);
  return FALSE;
}

/* A large run has millions of these tags, and the first letter mostly decides. */
static inline gboolean
is_named (const char *element, const char *name)
{
  return element[0] == name[0] && g_str_equal (element, name);
}

static gboolean
on_start (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  BallastTauMetadata *self = data;
  gboolean is_element = is_named (element, "array_element");

  g_string_truncate (self->text, 0);
  if (!is_element && !is_named (element, "attribute"))
    return TRUE;

  Level level = { .outer_key_length = self->key->len };
  Level *outer = innermost_level (self);
  if (outer != NULL)
    {
      if (is_element)
        g_string_append_printf (self->key, "[%u]", outer->n_children);
      else
        g_string_append_c (self->key, '/');
      outer->n_children++;
    }
  g_array_append_val (self->levels, level);
  return check_size (self, error);
}

static gboolean
on_end (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  BallastTauMetadata *self = data;
  const Level *level = innermost_level (self);
  if (level == NULL)
    return TRUE;

  gboolean is_element = is_named (element, "array_element");
  ballast_xml_restore_raw (self->text);

  if (is_named (element, "name"))
    g_string_append (self->key, g_strstrip (self->text->str));
  else if (is_named (element, "timer_context"))
    g_string_append_printf (self->key, " @ %s", g_strstrip (self->text->str));
  else if (is_named (element, "call_number"))
    g_string_append_printf (self->key, " #%s", g_strstrip (self->text->str));
  else if ((is_element || is_named (element, "value")) && level->n_children == 0)
    {
      g_string_append_len (self->pairs, self->key->str, (gssize) self->key->len + 1);
      g_string_append_len (self->pairs, self->text->str, (gssize) self->text->len + 1);
    }

  if (is_element || is_named (element, "attribute"))
    {
      g_string_truncate (self->key, level->outer_key_length);
      g_array_set_size (self->levels, self->levels->len - 1);
    }
  g_string_truncate (self->text, 0);
  return check_size (self, error);
}

static gboolean
on_text (gpointer data, const char *text, gsize length, GError **error)
{
  BallastTauMetadata *self = data;

  g_string_append_len (self->text, text, (gssize) length);
  return check_size (self, error);
}

const BallastXmlHandler ballast_tau_metadata_handler = { on_start, on_end, on_text };

gboolean
ballast_tau_metadata_parse (BallastTauMetadata *self, const char *markup, gsize length)
{
  ballast_tau_metadata_clear (self);
  if (length == 0)
    return TRUE;

  g_autoptr (BallastXml) xml = ballast_xml_new (&ballast_tau_metadata_handler, self);
  return ballast_xml_feed_raw (xml, markup, length, NULL) && ballast_xml_finish (xml, NULL);
}

/* *offset starts at 0. */
static gboolean
next_pair (const BallastTauMetadata *self, gsize *offset, const char **name, const char **value)
{
  if (*offset >= self->pairs->len)
    return FALSE;

  *name = self->pairs->str + *offset;
  *value = *name + strlen (*name) + 1;
  *offset = (gsize) (*value - self->pairs->str) + strlen (*value) + 1;
  return TRUE;
}

const char *
ballast_tau_metadata_lookup (const BallastTauMetadata *self, const char *name)
{
  const char *found = NULL;
  const char *key = NULL;
  const char *value = NULL;

  for (gsize offset = 0; next_pair (self, &offset, &key, &value);)
    if (g_str_equal (key, name))
      found = value;
  return found;
}

gint64
ballast_tau_metadata_get_time (const BallastTauMetadata *self, const char *name)
{
  const char *text = ballast_tau_metadata_lookup (self, name);
  gint64 time = 0;

  return text != NULL && g_ascii_string_to_signed (text, 10, 0, G_MAXINT64, &time, NULL) ? time : 0;
}

static void
commit (const BallastTauMetadata *self, BallastTrialBuilder *builder, guint thread)
{
  const char *name = NULL;
  const char *value = NULL;

  /* "Metric Name" describes one file of several, not the trial. */
  gboolean has_one_metric = ballast_trial_builder_peek (builder)->metrics->len == 1;

  for (gsize offset = 0; next_pair (self, &offset, &name, &value);)
    if (*name != '\0' && (has_one_metric || !g_str_equal (name, "Metric Name")))
      ballast_trial_builder_add_metadata (builder, thread, name, value);
}

void
ballast_tau_metadata_commit_trial (const BallastTauMetadata *self, BallastTrialBuilder *builder)
{
  commit (self, builder, BALLAST_NONE);
}

void
ballast_tau_metadata_commit_thread (const BallastTauMetadata *self, BallastTrialBuilder *builder, guint handle,
                                    const BallastTauThreadId *id)
{
  commit (self, builder, handle);

  /* When TAU merges metadata, it takes from the other ranks all that they have in common with rank 0. */
  if (id->rank == 0 && id->number == 0 && ballast_tau_metadata_lookup (self, "TAU MetaData Merge Time") != NULL)
    commit (self, builder, BALLAST_NONE);
}
