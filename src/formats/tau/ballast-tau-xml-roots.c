#include "formats/tau/ballast-tau-xml-roots-private.h"

#include "formats/ballast-content-private.h"
#include "formats/ballast-input-private.h"
#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>

#define ROOT_START "<profile_xml>"
#define ROOT_END "</profile_xml>"

/* TAU leaves a few stray bytes between roots. More are a root whose start tag is damaged. */
#define MAX_STRAY_BYTES 96

typedef struct
{
  BallastXml *xml;
  BallastTauXmlFraming *framing;
  gboolean inside;
  gsize matched; /* how much of the awaited tag the last bytes were */
  gsize n_stray;
} Splitter;

/* Moves *at past any blank space, and then past @text if that follows. */
static gboolean
skip_text (const guint8 *head, gsize length, gsize *at, const char *text)
{
  *at += ballast_content_find_text (head + *at, length - *at);
  if (length - *at < strlen (text) || memcmp (head + *at, text, strlen (text)) != 0)
    return FALSE;

  *at += strlen (text);
  return TRUE;
}

BallastTauXmlForm
ballast_tau_xml_recognize (const guint8 *head, gsize length)
{
  gsize at = 0;

  /* TAU writes no declaration, but an editor may add one. */
  if (skip_text (head, length, &at, "<?xml"))
    while (at < length && head[at - 1] != '>')
      at++;
  if (!skip_text (head, length, &at, ROOT_START))
    return BALLAST_TAU_XML_NEITHER;

  /* A merged file starts with the definitions that all threads share. */
  return skip_text (head, length, &at, "<thread") ? BALLAST_TAU_XML_SNAPSHOTS : BALLAST_TAU_XML_MERGED;
}

/* Returns the position after @tag, or NULL. A tag may begin in one block and end in the next. */
static const char *
find_tag (Splitter *self, const char *tag, const char *at, const char *end)
{
  while (at < end)
    {
      if (self->matched == 0)
        at = memchr (at, '<', (gsize) (end - at));
      if (at == NULL)
        break;

      if (*at != tag[self->matched])
        {
          self->matched = 0;
          continue;
        }

      at++;
      if (tag[++self->matched] == '\0')
        {
          self->matched = 0;
          return at;
        }
    }
  return NULL;
}

static gboolean
feed_text (Splitter *self, const char *text, GError **error)
{
  return ballast_xml_feed (self->xml, text, strlen (text), error);
}

static gboolean
fail (Splitter *self, const char *cause, GError **error)
{
  return ballast_fail_at_line (error, ballast_xml_get_line (self->xml), "%s", cause);
}

static gboolean
feed_inside (Splitter *self, const char *start, const char *end, GError **error)
{
  const char *nul = memchr (start, '\0', (gsize) (end - start));

  self->framing->ends_with_separator = FALSE;
  if (!ballast_xml_feed_raw (self->xml, start, (gsize) ((nul != NULL ? nul : end) - start), error))
    return FALSE;
  return nul == NULL || fail (self, _ ("The file has NUL bytes in place of its text."), error);
}

static gboolean
skip_between (Splitter *self, const char *start, const char *end, GError **error)
{
  for (const char *at = start; at < end; at++)
    if (*at == '\0')
      self->framing->has_separators = self->framing->ends_with_separator = TRUE;
    else if (*at == '\n' && !feed_text (self, "\n", error))
      return FALSE;
    else if (!g_ascii_isspace (*at) && ++self->n_stray > MAX_STRAY_BYTES + strlen (ROOT_START))
      return fail (self, _ ("There is text outside the <profile_xml> elements."), error);
  return TRUE;
}

static gboolean
feed_block (Splitter *self, const char *at, const char *end, GError **error)
{
  while (at < end)
    {
      const char *after_tag = find_tag (self, self->inside ? ROOT_END : ROOT_START, at, end);
      const char *stop = after_tag != NULL ? after_tag : end;

      if (!(self->inside ? feed_inside (self, at, stop, error) : skip_between (self, at, stop, error)))
        return FALSE;
      if (after_tag != NULL)
        {
          self->inside = !self->inside;
          self->n_stray = 0;
          if (self->inside && !feed_text (self, ROOT_START, error))
            return FALSE;
        }
      at = stop;
    }
  return TRUE;
}

static gboolean
finish (Splitter *self, GError **error)
{
  if (!self->inside && self->matched == 0)
    return feed_text (self, "</file>", error) && ballast_xml_finish (self->xml, error);

  /* The parser may still hold elements that are complete. */
  ballast_xml_finish (self->xml, NULL);
  return fail (self, _ ("The file is cut off."), error);
}

gboolean
ballast_tau_xml_feed_roots (BallastXml *xml, const char *path, BallastTauXmlFraming *framing, BallastProgress *progress,
                            GCancellable *cancellable, GError **error)
{
  Splitter self = { .xml = xml, .framing = framing };

  *framing = (BallastTauXmlFraming){ 0 };
  g_autoptr (BallastInput) input = ballast_input_open (path, progress, cancellable, error);
  if (input == NULL || !feed_text (&self, "<file>", error))
    return FALSE;

  /* After damage the rest is still read: a failed checksum is then the real cause, and casts doubt on all before. */
  g_autoptr (GError) damage = NULL;
  for (gsize length = 1; length > 0;)
    {
      guint8 *block = NULL;

      framing->is_unreliable = !ballast_input_read (input, &block, &length, error);
      if (framing->is_unreliable)
        return FALSE;
      if (damage == NULL)
        feed_block (&self, (const char *) block, (const char *) block + length, &damage);
    }

  if (damage == NULL)
    return finish (&self, error);
  g_propagate_error (error, g_steal_pointer (&damage));
  return FALSE;
}
