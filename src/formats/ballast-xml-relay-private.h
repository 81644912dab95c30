#pragma once

#include "formats/ballast-xml-private.h"

G_BEGIN_DECLS

/* Feeds a whole document to @xml, and finishes it. */
typedef gboolean (*BallastXmlFeeder) (BallastXml *xml, gpointer data, GError **error);

/*
 * Runs @feeder, and so the parser, in a second thread, while this one calls @handler. Text is passed over. Of two
 * errors, the one earlier in the document is given.
 */
gboolean ballast_xml_relay (BallastXmlFeeder feeder, gpointer feeder_data, const BallastXmlHandler *handler,
                            gpointer data, GError **error);

G_END_DECLS
