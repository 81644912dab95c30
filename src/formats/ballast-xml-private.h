#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * A streaming XML parser, which allocates nothing per element. It loads no DTD, expands no declared entity and never
 * uses the network. Past its limits, it fails with BALLAST_ERROR_LIMIT.
 */
typedef struct _BallastXml BallastXml;

/* A callback that returns FALSE, with its error set, stops the parser. Text may come in pieces. */
typedef struct
{
  gboolean (*start) (gpointer data, BallastXml *xml, const char *element, GError **error);
  gboolean (*end) (gpointer data, BallastXml *xml, const char *element, GError **error);
  gboolean (*text) (gpointer data, const char *text, gsize length, GError **error); /* nullable */
} BallastXmlHandler;

BallastXml *ballast_xml_new (const BallastXmlHandler *handler, gpointer data);
void ballast_xml_free (BallastXml *self);

/* An error is a callback's, or gives the line and what is wrong with the XML there. */
gboolean ballast_xml_feed (BallastXml *self, const void *bytes, gsize length, GError **error);
gboolean ballast_xml_finish (BallastXml *self, GError **error);

/*
 * Profilers copy any byte of a name into their XML, though XML allows neither control bytes nor invalid UTF-8. So bytes
 * outside printable ASCII pass through the parser disguised as private-use characters. Attributes come back as they
 * were; text needs ballast_xml_restore_raw().
 */
gboolean ballast_xml_feed_raw (BallastXml *self, const char *bytes, gsize length, GError **error);
void ballast_xml_restore_raw (GString *text);

/* The start tag that a callback is told of, for one who passes tags on to another BallastXml. */
typedef struct
{
  const char *const *attributes; /* for each, @stride pointers: its name first, its value's start and end last */
  guint n_attributes;
  guint stride;
  guint line; /* 0 for the parser's own */
} BallastXmlTag;

BallastXmlTag *ballast_xml_get_tag (BallastXml *self);

guint ballast_xml_get_line (BallastXml *self);

/* For the start callback. Returns NULL if there is no such attribute; the value is valid until the next call. */
const char *ballast_xml_get_attribute (BallastXml *self, const char *name);

/* Likewise, without a copy. @otherwise stands for an attribute that is absent, or is no whole number up to 2^31 - 1. */
guint ballast_xml_get_index (BallastXml *self, const char *name, guint otherwise);

/* NaN for an attribute that is absent, or is no number. */
double ballast_xml_get_number (BallastXml *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastXml, ballast_xml_free)

G_END_DECLS
