#include "formats/ballast-xml-relay-private.h"

#define N_BATCHES 8
#define BATCH_WORDS 32768
#define BATCH_TEXT_SIZE 65536
#define STRIDE 3
#define END_TAG G_MAXSIZE

/*
 * Tags in a row. Each has three words (its name; its number of attributes, or END_TAG; its line), and then its
 * attributes as BallastXmlTag has them. Names are libxml2's own, which last as long as its parser.
 */
typedef struct
{
  const char **words;
  gsize n_words;
  gsize max_words;
  char *text;
  gsize text_size;
  gsize max_text_size;
  gboolean is_last;
} Batch;

typedef struct
{
  BallastXmlFeeder feeder;
  gpointer feeder_data;
  BallastXml *parser;
  GAsyncQueue *empty_batches;
  GAsyncQueue *full_batches;
  gboolean is_stopped; /* atomic */

  /* The second thread's, until it ends. */
  Batch *batch;
  GError *error;
} Relay;

static gboolean
start_batch (Relay *self, gsize n_words, gsize text_size, GError **error)
{
  if (self->batch != NULL)
    g_async_queue_push (self->full_batches, self->batch);

  Batch *batch = self->batch = g_async_queue_pop (self->empty_batches);

  batch->n_words = batch->text_size = 0;
  batch->max_words = MAX (BATCH_WORDS, n_words);
  batch->max_text_size = MAX (BATCH_TEXT_SIZE, text_size);
  batch->words = g_renew (const char *, batch->words, batch->max_words);
  batch->text = g_realloc (batch->text, batch->max_text_size);
  if (!g_atomic_int_get (&self->is_stopped))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "The handler has failed");
  return FALSE;
}

/* NULL if the handler has failed. */
static inline const char **
add_words (Relay *self, gsize n_words, gsize text_size, GError **error)
{
  if ((self->batch->n_words + n_words > self->batch->max_words ||
       self->batch->text_size + text_size > self->batch->max_text_size) &&
      !start_batch (self, n_words, text_size, error))
    return NULL;

  self->batch->n_words += n_words;
  return self->batch->words + self->batch->n_words - n_words;
}

static gboolean
record_start (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  Relay *self = data;
  BallastXmlTag tag = *ballast_xml_get_tag (xml);
  gsize text_size = 0;

  for (gsize i = 1; i <= tag.n_attributes; i++)
    text_size += tag.attributes[i * tag.stride - 1] - tag.attributes[i * tag.stride - 2];

  const char **words = add_words (self, STRIDE * (1 + (gsize) tag.n_attributes), text_size, error);
  if (words == NULL)
    return FALSE;

  char *text = self->batch->text + self->batch->text_size;

  self->batch->text_size += text_size;
  *words++ = element;
  *words++ = GSIZE_TO_POINTER (tag.n_attributes);
  *words++ = GSIZE_TO_POINTER (ballast_xml_get_line (xml));
  for (gsize i = 0; i < tag.n_attributes; i++)
    {
      const char *const *attribute = tag.attributes + i * tag.stride;

      *words++ = attribute[0];
      *words++ = text;
      for (const char *at = attribute[tag.stride - 2], *end = attribute[tag.stride - 1]; at < end; at++)
        *text++ = *at;
      *words++ = text;
    }
  return TRUE;
}

static gboolean
record_end (gpointer data, BallastXml *xml, const char *element, GError **error)
{
  const char **words = add_words (data, STRIDE, 0, error);
  if (words == NULL)
    return FALSE;

  words[0] = element;
  words[1] = GSIZE_TO_POINTER (END_TAG);
  words[2] = GSIZE_TO_POINTER (ballast_xml_get_line (xml));
  return TRUE;
}

static gpointer
parse (gpointer data)
{
  Relay *self = data;

  start_batch (self, 0, 0, NULL);
  self->feeder (self->parser, self->feeder_data, &self->error);
  self->batch->is_last = TRUE;
  g_async_queue_push (self->full_batches, self->batch);
  return NULL;
}

static gboolean
replay (const Batch *batch, BallastXml *xml, const BallastXmlHandler *handler, gpointer data, GError **error)
{
  BallastXmlTag *tag = ballast_xml_get_tag (xml);

  for (const char **words = batch->words; words < batch->words + batch->n_words;
       words += STRIDE * (1 + (gsize) tag->n_attributes))
    {
      gboolean is_end = GPOINTER_TO_SIZE (words[1]) == END_TAG;

      *tag = (BallastXmlTag){ words + STRIDE, is_end ? 0 : GPOINTER_TO_SIZE (words[1]), STRIDE,
                              GPOINTER_TO_SIZE (words[2]) };
      if (!(is_end ? handler->end : handler->start) (data, xml, words[0], error))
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
  g_autofree Relay *self =
      g_memdup2 (&(Relay){ feeder, feeder_data, NULL, empty_batches, full_batches }, sizeof (Relay));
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
    {
      g_free (batches[i].words);
      g_free (batches[i].text);
    }
  if (self->error == NULL)
    return is_read;
  g_propagate_error (is_read ? error : NULL, self->error);
  return FALSE;
}
