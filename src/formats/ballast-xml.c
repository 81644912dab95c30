#include "formats/ballast-xml-private.h"

#include "formats/ballast-text-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <math.h>

/* libxml2 copies what it is fed, so small pieces stay in the processor's cache. */
#define PIECE_SIZE ((gsize) 64 * 1024)

#if LIBXML_VERSION >= 21200
typedef const xmlError *ErrorPointer;
#else
typedef xmlError *ErrorPointer;
#endif

/* How SAX2 lays out an attribute. */
enum
{
  ATTRIBUTE_NAME = 0,
  ATTRIBUTE_VALUE = 3,
  ATTRIBUTE_VALUE_END = 4,
  ATTRIBUTE_SIZE = 5,
};

struct _BallastXml
{
  xmlParserCtxt *context;
  const BallastXmlHandler *handler;
  gpointer data;
  GError *error;

  const xmlChar **attributes;
  int n_attributes;
  GString *value;
};

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int n_namespaces,
          const xmlChar **namespaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  BallastXml *self = data;

  self->attributes = attributes;
  /* A DTD's defaults come last. */
  self->n_attributes = n_attributes - n_defaulted;
  if (self->error == NULL)
    self->handler->start (self->data, self, (const char *) name, &self->error);
  self->n_attributes = 0;
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
  BallastXml *self = data;

  if (self->error == NULL)
    self->handler->end (self->data, self, (const char *) name, &self->error);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  BallastXml *self = data;

  if (self->error == NULL)
    self->handler->text (self->data, (const char *) text, (gsize) length, &self->error);
}

static void
on_error (void *data, ErrorPointer problem)
{
  BallastXml *self = data;
  if (self->error != NULL || problem->level != XML_ERR_FATAL)
    return;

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

static gboolean
push (BallastXml *self, const char *bytes, gsize length, gboolean is_last, GError **error)
{
  if (self->error == NULL)
    xmlParseChunk (self->context, bytes, (int) length, is_last);
  if (self->error == NULL && !self->context->wellFormed)
    ballast_fail_at_line (&self->error, ballast_xml_get_line (self), "%s", _ ("The XML is damaged."));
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

guint
ballast_xml_get_line (BallastXml *self)
{
  return (guint) xmlSAX2GetLineNumber (self->context);
}

/* The value's start, or NULL. It does not end in a NUL. */
static inline const char *
find_attribute (BallastXml *self, const char *name, const char **end)
{
  for (int i = 0; i < self->n_attributes; i++)
    {
      const char *const *attribute = (const char *const *) self->attributes + (gsize) i * ATTRIBUTE_SIZE;
      const char *candidate = attribute[ATTRIBUTE_NAME];

      if (candidate[0] == name[0] && candidate[1] == name[1] && (name[1] == '\0' || strcmp (candidate, name) == 0))
        {
          *end = attribute[ATTRIBUTE_VALUE_END];
          return attribute[ATTRIBUTE_VALUE];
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
