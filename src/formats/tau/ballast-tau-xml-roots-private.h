#pragma once

#include "formats/ballast-xml-private.h"
#include "model/ballast-progress.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_TAU_XML_NEITHER,
  BALLAST_TAU_XML_MERGED,
  BALLAST_TAU_XML_SNAPSHOTS,
} BallastTauXmlForm;

BallastTauXmlForm ballast_tau_xml_recognize (const guint8 *head, gsize length);

/* What the bytes around the XML tell. */
typedef struct
{
  gboolean has_separators;
  gboolean ends_with_separator;
  gboolean is_unreliable; /* reading or inflating failed, so even what was parsed may be wrong */
} BallastTauXmlFraming;

/* A TAU file is a run of roots with stray bytes between them. This feeds it to @xml as one document, line for line. */
gboolean ballast_tau_xml_feed_roots (BallastXml *xml, const char *path, BallastTauXmlFraming *framing,
                                     BallastProgress *progress, GCancellable *cancellable, GError **error);

G_END_DECLS
