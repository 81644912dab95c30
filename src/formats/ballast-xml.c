#include "formats/ballast-xml-private.h"

#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <math.h>

/* libxml2 copies what it is fed, so small pieces stay in the processor's cache. */
#define PIECE_SIZE ((gsize) 64 * 1024)

/* libxml2's own limits are off, as they stop at a depth of 256. These take their place. */
#define MAX_DEPTH 2000000
#define MAX_ATTRIBUTES 256
#define MAX_VOCABULARY 4096
#define MAX_MARKUP_MEBIBYTES 4

/* Before 2.12, libxml2 compares each attribute with all others before it reports the tag. */
#define MAX_EQUALS_SIGNS 16384

#if LIBXML_VERSION < 21400
#define xmlCtxtGetDict(context) ((context)->dict)
#endif

#if LIBXML_VERSION >= 21200
typedef const xmlError *ErrorPointer;
#else
typedef xmlError *ErrorPointer;
#endif

/* Byte b becomes U+F700 + b, whose UTF-8 is these two bytes, each half of b added, after the lead byte. */
#define LEAD 0xef
#define MIDDLE 0x9c
#define LAST 0x80
#define DISGUISE_LENGTH 3

/* SAX2 has five pointers for an attribute. The first is its name, and the last two bound its value. */
#define SAX_ATTRIBUTE_SIZE 5

struct _BallastXml
{
  xmlParserCtxt *context;
  const BallastXmlHandler *handler;
  gpointer data;
  GError *error;

  BallastXmlTag tag;
  GString *value;

  guint depth;
  gsize n_namespaces;

  /* Of the pieces that were fed since the parser last reported anything. */
  gboolean has_reported;
  gsize n_held_bytes;
  gsize n_held_signs;
};

static void
stop_at_limit (BallastXml *self, const char *cause, guint limit)
{
  if (self->error != NULL)
    return;

  ballast_fail_at_line (&self->error, ballast_xml_get_line (self), cause, limit);
  self->error->code = BALLAST_ERROR_LIMIT;
  xmlStopParser (self->context);
}

static void
stop_at_attributes (BallastXml *self)
{
  stop_at_limit (self, _ ("A tag has more than %'u attributes."), MAX_ATTRIBUTES);
}

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int n_namespaces,
          const xmlChar **namespaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  BallastXml *self = data;

  self->has_reported = TRUE;
  self->n_namespaces += n_namespaces;
  if (G_UNLIKELY (++self->depth > MAX_DEPTH))
    stop_at_limit (self, _ ("Elements are nested past the limit of %'u levels."), MAX_DEPTH);
  if (G_UNLIKELY (n_attributes > MAX_ATTRIBUTES))
    stop_at_attributes (self);

  /* A DTD's defaults come last. */
  self->tag = (BallastXmlTag){ (const char *const *) attributes, n_attributes - n_defaulted, SAX_ATTRIBUTE_SIZE };
  if (self->error == NULL)
    self->handler->start (self->data, self, (const char *) name, &self->error);
  self->tag.n_attributes = 0;
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  BallastXml *self = data;

  self->has_reported = TRUE;
  self->depth--;
  if (self->error == NULL)
    self->handler->end (self->data, self, (const char *) name, &self->error);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  BallastXml *self = data;

  self->has_reported = TRUE;
  if (self->error == NULL)
    self->handler->text (self->data, (const char *) text, (gsize) length, &self->error);
}

static void
on_error (void *data, ErrorPointer problem)
{
  BallastXml *self = data;

  /* If the document names a DTD, an unknown entity is only a warning, and is dropped from the text. */
  if (self->error != NULL || (problem->level != XML_ERR_FATAL && problem->code != XML_WAR_UNDECLARED_ENTITY))
    return;

  /* Older versions call this “extra content”. */
  if (self->depth > 0 && (problem->code == XML_ERR_DOCUMENT_END || problem->code == XML_ERR_TAG_NOT_FINISHED))
    {
      ballast_fail_at_line (&self->error, (guint) problem->line, "%s", _ ("The file is cut off."));
      return;
    }

  g_autofree char *cause = g_utf8_make_valid (problem->message != NULL ? problem->message : "", -1);
  ballast_fail_at_line (&self->error, (guint) problem->line, _ ("The XML is damaged (%s)."),
                        g_strstrip (g_strdelimit (cause, "\n", ' ')));
}

BallastXml *
ballast_xml_new (const BallastXmlHandler *handler, gpointer data)
{
  static GMutex start_up;

  /* Before 2.11, two threads must not do this at once. */
  g_mutex_lock (&start_up);
  xmlInitParser ();
  g_mutex_unlock (&start_up);

  charactersSAXFunc text = handler->text != NULL ? on_text : NULL;
  xmlSAXHandler sax = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = text,
    .ignorableWhitespace = text,
    .cdataBlock = text,
    .serror = on_error,
  };

  BallastXml *self = g_new0 (BallastXml, 1);
  self->handler = handler;
  self->data = data;
  self->value = g_string_new (NULL);
  self->context = xmlCreatePushParserCtxt (&sax, self, NULL, 0, NULL);
  if (self->context == NULL)
    g_error ("Out of memory for an XML parser");
  xmlCtxtUseOptions (self->context, XML_PARSE_NONET | XML_PARSE_HUGE);
  return self;
}

void
ballast_xml_free (BallastXml *self)
{
  /* A DTD's entity declarations make libxml2 start a document even under SAX. */
  xmlFreeDoc (self->context->myDoc);
  xmlFreeParserCtxt (self->context);
  g_clear_error (&self->error);
  g_string_free (self->value, TRUE);
  g_free (self);
}

#if LIBXML_VERSION < 21300
static void
say_nothing (void *data, const char *format, ...)
{
}

/* Errors of an encoding go past the parser's handler to the thread's, which prints them. */
static int
parse_chunk (xmlParserCtxt *context, const char *bytes, int length, int is_last)
{
  xmlGenericErrorFunc handler = xmlGenericError;
  void *data = xmlGenericErrorContext;

  xmlSetGenericErrorFunc (NULL, say_nothing);

  int status = xmlParseChunk (context, bytes, length, is_last);

  xmlSetGenericErrorFunc (data, handler);
  return status;
}
#else
#define parse_chunk xmlParseChunk
#endif

static void
check_piece (BallastXml *self, const char *bytes, gsize length)
{
  if (self->has_reported)
    self->n_held_bytes = self->n_held_signs = 0;
  else
    for (gsize i = 0; i < length; i++, self->n_held_bytes++)
      self->n_held_signs += bytes[i] == '=';
  self->has_reported = FALSE;

  if (self->n_held_signs > MAX_EQUALS_SIGNS)
    stop_at_attributes (self);
  if (self->n_held_bytes > MAX_MARKUP_MEBIBYTES << 20)
    stop_at_limit (self, _ ("A tag or a comment is longer than %u MiB."), MAX_MARKUP_MEBIBYTES);
  if (xmlDictSize (xmlCtxtGetDict (self->context)) + self->n_namespaces > MAX_VOCABULARY)
    stop_at_limit (self, _ ("The XML has more than %'u kinds of elements and attributes."), MAX_VOCABULARY);
}

static gboolean
push (BallastXml *self, const char *bytes, gsize length, gboolean is_last, GError **error)
{
  /* Bytes that do not fit the declared encoding show only in the result: the document stays “well-formed”. */
  if (self->error == NULL && parse_chunk (self->context, bytes, (int) length, is_last) != 0 && self->error == NULL)
    ballast_fail_at_line (&self->error, ballast_xml_get_line (self), "%s", _ ("The XML is damaged."));
  check_piece (self, bytes, length);
  if (self->error == NULL)
    return TRUE;

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

gboolean
ballast_xml_feed (BallastXml *self, const void *bytes, gsize length, GError **error)
{
  for (gsize done = 0; done < length; done += PIECE_SIZE)
    if (!push (self, (const char *) bytes + done, MIN (length - done, PIECE_SIZE), FALSE, error))
      return FALSE;
  return TRUE;
}

gboolean
ballast_xml_finish (BallastXml *self, GError **error)
{
  return push (self, NULL, 0, TRUE, error);
}

static inline gboolean
is_plain (guint8 byte)
{
  return ((gint8) byte >= ' ') | (byte == '\n') | (byte == '\t') | (byte == '\r');
}

static const guint8 *
skip_plain (const guint8 *at, const guint8 *end)
{
  const gssize stride = 64;

  /* Without a branch for each byte, the compiler tests many at once. */
  for (; end - at >= stride; at += stride)
    {
      guint8 n_plain = 0;

      for (gssize i = 0; i < stride; i++)
        n_plain += is_plain (at[i]);
      if (n_plain < stride)
        break;
    }
  while (at < end && is_plain (*at))
    at++;
  return at;
}

gboolean
ballast_xml_feed_raw (BallastXml *self, const char *bytes, gsize length, GError **error)
{
  const guint8 *at = (const guint8 *) bytes;
  const guint8 *end = at + length;

  while (at < end)
    {
      const guint8 *run = at;
      at = skip_plain (at, end);
      if (!ballast_xml_feed (self, run, (gsize) (at - run), error))
        return FALSE;

      /* Plain bytes that follow go along, or text with many accents would reach the parser in crumbs. */
      guint8 buffer[4096];
      gsize used = 0;
      for (; at < end && used + DISGUISE_LENGTH <= sizeof buffer; at++)
        if (is_plain (*at))
          buffer[used++] = *at;
        else
          {
            buffer[used++] = LEAD;
            buffer[used++] = MIDDLE + (*at >> 6);
            buffer[used++] = LAST + (*at & 0x3f);
          }
      if (!ballast_xml_feed (self, buffer, used, error))
        return FALSE;
    }
  return TRUE;
}

void
ballast_xml_restore_raw (GString *text)
{
  guint8 *bytes = (guint8 *) text->str;
  gsize kept = 0;

  for (gsize i = 0; i < text->len; i++)
    if (bytes[i] == LEAD && i + DISGUISE_LENGTH <= text->len && (bytes[i + 1] & ~3) == MIDDLE)
      {
        guint8 byte = (guint8) ((bytes[i + 1] & 3) << 6 | (bytes[i + 2] & 0x3f));
        bytes[kept++] = byte != '\0' ? byte : ' ';
        i += DISGUISE_LENGTH - 1;
      }
    else
      bytes[kept++] = bytes[i];
  g_string_truncate (text, kept);
}

BallastXmlTag *
ballast_xml_get_tag (BallastXml *self)
{
  return &self->tag;
}

guint
ballast_xml_get_line (BallastXml *self)
{
  return self->tag.line != 0 ? self->tag.line : (guint) xmlSAX2GetLineNumber (self->context);
}

/* The value's start, or NULL. It does not end in a NUL. */
static inline const char *
find_attribute (BallastXml *self, const char *name, const char **end)
{
  for (guint i = 0; i < self->tag.n_attributes; i++)
    {
      const char *const *attribute = self->tag.attributes + (gsize) i * self->tag.stride;
      const char *candidate = attribute[0];

      if (candidate[0] == name[0] && candidate[1] == name[1] && (name[1] == '\0' || strcmp (candidate, name) == 0))
        {
          *end = attribute[self->tag.stride - 1];
          return attribute[self->tag.stride - 2];
        }
    }
  return NULL;
}

const char *
ballast_xml_get_attribute (BallastXml *self, const char *name)
{
  const char *end = NULL;
  const char *at = find_attribute (self, name, &end);
  if (at == NULL)
    return NULL;

  /* Where entities are not expanded, libxml2 hands an ampersand on as "&#38;". */
  for (g_string_truncate (self->value, 0); at < end; at++)
    {
      g_string_append_c (self->value, *at);
      if (*at == '&' && end - at >= 5 && memcmp (at, "&#38;", 5) == 0)
        at += 4;
    }
  ballast_xml_restore_raw (self->value);
  return self->value->str;
}

guint
ballast_xml_get_index (BallastXml *self, const char *name, guint otherwise)
{
  const char *end = NULL;
  const char *at = find_attribute (self, name, &end);
  guint64 index = 0;

  if (at == end)
    return otherwise;
  for (; at < end && *at >= '0' && *at <= '9' && index <= G_MAXINT32; at++)
    index = index * 10 + (guint64) (*at - '0');
  return at == end && index <= G_MAXINT32 ? (guint) index : otherwise;
}

double
ballast_xml_get_number (BallastXml *self, const char *name)
{
  const char *end = NULL;
  const char *start = find_attribute (self, name, &end);
  double number = NAN;

  return start != NULL && ballast_scan_numbers (start, end, &number, 1) == 1 ? number : NAN;
}
