#include "formats/ballast-xml-relay-private.h"

#include <locale.h>

#define N_BATCHES 16
#define BATCH_SIZE (128 << 10)

/* The parser's thread sets the pace, so it writes as little as it can. Names are libxml2's own, and last as it does. */
typedef struct
{
  const char *name;
  guint32 line;
  guint32 n_attributes : 30; /* they follow */
  guint32 starts : 1;
  guint32 ends : 1;
} Tag;

typedef struct
{
  const char *name;
  guint32 length;
  char value[];
} Attribute;

typedef struct
{
  char *start;
  char *end;
  gboolean is_last;
} Batch;

typedef struct
{
  BallastXmlFeeder feeder;
  gpointer feeder_data;
  locale_t locale; /* for the parser's messages */
  BallastXml *parser;
  GAsyncQueue *empty_batches;
  GAsyncQueue *full_batches;
  gboolean is_stopped; /* atomic */

  /* The second thread's, until it ends. */
  Batch *batch;
  char *next;
  char *limit;
  Tag *empty_element; /* the last tag of the batch, if it only starts an element */
  GError *error;
} Relay;

static inline gsize
measure_attribute (gsize length)
{
  return (offsetof (Attribute, value) + length + G_ALIGNOF (Tag) - 1) & ~(G_ALIGNOF (Tag) - 1);
}

static void
hand_over_batch (Relay *self, gboolean is_last)
{
  self->batch->end = self->next;
  self->batch->is_last = is_last;
  self->empty_element = NULL;
  g_async_queue_push (self->full_batches, self->batch);
}

static gboolean
start_batch (Relay *self, gsize size, GError **error)
{
  if (self->batch != NULL)
    hand_over_batch (self, FALSE);

  self->batch = g_async_queue_pop (self->empty_batches);
  self->next = self->batch->start = g_realloc (self->batch->start, MAX (BATCH_SIZE, size));
  self->limit = self->next + MAX (BATCH_SIZE, size);
  if (!g_atomic_int_get (&self->is_stopped))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The handler has failed");
  return FALSE;
}

/* NULL if the handler has failed. */
static inline Tag *
add_tag (Relay *self, gsize size, GError **error)
{
  if (size > (gsize) (self->limit - self->next) && !start_batch (self, size, error))
    return NULL;

  self->next += size;
  return (Tag *) (self->next - size);
}

static gboolean
record_start (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Relay *self = data;
  const BallastXmlTag *parsed = ballast_xml_get_tag (xml);
  const char *const *first = parsed->attributes;
  gsize stride = parsed->stride;
  guint n_attributes = parsed->n_attributes;
  gsize size = sizeof (Tag);

  for (gsize i = 1; i <= n_attributes; i++)
    size += measure_attribute (first[i * stride - 1] - first[i * stride - 2]);

  Tag *tag = add_tag (self, size, error);
  if (tag == NULL)
    return FALSE;

  char *next = (char *) (tag + 1);

  *tag = (Tag){ element, ballast_xml_get_line (xml), n_attributes, .starts = TRUE };
  for (gsize i = 0; i < n_attributes; i++)
    {
      const char *const *words = first + i * stride;
      Attribute *attribute = (Attribute *) next;
      gsize length = words[stride - 1] - words[stride - 2];

      attribute->name = words[0];
      attribute->length = length;
      memcpy (attribute->value, words[stride - 2], length);
      next += measure_attribute (length);
    }
  self->empty_element = tag;
  return TRUE;
}

static gboolean
record_end (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Relay *self = data;
  Tag *tag = g_steal_pointer (&self->empty_element);

  if (tag != NULL)
    tag->ends = TRUE;
  else if ((tag = add_tag (self, sizeof (Tag), error)) != NULL)
    *tag = (Tag){ element, ballast_xml_get_line (xml), .ends = TRUE };
  return tag != NULL;
}

static gpointer
parse (gpointer data)
{
  Relay *self = data;

  uselocale (self->locale);
  start_batch (self, 0, NULL);
  self->feeder (self->parser, self->feeder_data, &self->error);
  hand_over_batch (self, TRUE);
  return NULL;
}

static gboolean
replay (const Batch *batch, BallastXml *xml, const BallastXmlHandler *handler, gpointer data, GError **error)
{
  const guint stride = 3;
  BallastXmlTag *told = ballast_xml_get_tag (xml);
  g_autoptr (GPtrArray) words = g_ptr_array_new ();

  for (const char *next = batch->start; next < batch->end;)
    {
      Tag tag = *(const Tag *) next;

      next += sizeof tag;
      if (words->len < tag.n_attributes * stride)
        g_ptr_array_set_size (words, (int) (tag.n_attributes * stride));

      const char **word = (const char **) words->pdata;

      *told = (BallastXmlTag){ word, tag.n_attributes, stride, tag.line };
      for (guint i = 0; i < tag.n_attributes; i++)
        {
          const Attribute *attribute = (const Attribute *) next;

          *word++ = attribute->name;
          *word++ = attribute->value;
          *word++ = attribute->value + attribute->length;
          next += measure_attribute (attribute->length);
        }
      if (tag.starts && !handler->start (data, xml, tag.name, error))
        return FALSE;

      told->n_attributes = 0;
      if (tag.ends && !handler->end (data, xml, tag.name, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
ballast_xml_relay (BallastXmlFeeder feeder, gpointer feeder_data, const BallastXmlHandler *handler, gpointer data,
                   GError **error)
{
  static const BallastXmlHandler recorder = { record_start, record_end };
  g_autoptr (GAsyncQueue) empty_batches = g_async_queue_new ();
  g_autoptr (GAsyncQueue) full_batches = g_async_queue_new ();
  g_autofree Relay *self = g_memdup2 (
      &(Relay){ feeder, feeder_data, uselocale ((locale_t) 0), NULL, empty_batches, full_batches }, sizeof (Relay));
  g_autoptr (BallastXml) parser = self->parser = ballast_xml_new (&recorder, self);
  g_autoptr (BallastXml) xml = ballast_xml_new (handler, data);
  Batch batches[N_BATCHES] = { 0 };
  gboolean is_read = TRUE;

  for (guint i = 0; i < N_BATCHES; i++)
    g_async_queue_push (empty_batches, &batches[i]);

  GThread *thread = g_thread_new ("ballast-xml", parse, self);

  for (gboolean is_last = FALSE; !is_last;)
    {
      Batch *full = g_async_queue_pop (full_batches);

      /* A copy, because the other thread writes to the batch beside this one. */
      Batch batch = *full;

      is_last = batch.is_last;
      is_read = is_read && replay (&batch, xml, handler, data, error);
      if (!is_read)
        g_atomic_int_set (&self->is_stopped, TRUE);
      g_async_queue_push (empty_batches, full);
    }
  g_thread_join (thread);

  for (guint i = 0; i < N_BATCHES; i++)
    g_free (batches[i].start);
  if (self->error == NULL)
    return is_read;
  g_propagate_error (is_read ? error : NULL, self->error);
  return FALSE;
}
