#pragma once

#include "formats/tau/ballast-tau-files-private.h"
#include "formats/tau/ballast-tau-metadata-private.h"
#include "formats/tau/ballast-tau-xml-roots-private.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_TAU_XML_METRIC,
  BALLAST_TAU_XML_TIMER,
  BALLAST_TAU_XML_EVENT,
  BALLAST_TAU_XML_N_KINDS,
} BallastTauXmlKind;

/* The columns of a user event's row. */
enum
{
  BALLAST_TAU_XML_EVENT_ID,
  BALLAST_TAU_XML_EVENT_COUNT,
  BALLAST_TAU_XML_EVENT_MAX,
  BALLAST_TAU_XML_EVENT_MIN,
  BALLAST_TAU_XML_EVENT_MEAN,
  BALLAST_TAU_XML_EVENT_SQUARES,
  BALLAST_TAU_XML_EVENT_WIDTH,
};

/* The values of one thread at one time, or one statistic over all threads. An id is a whole number that fits a guint.
 */
typedef struct
{
  char *owner; /* the thread's key, or the name of the statistic */
  gboolean is_statistic;
  char *name; /* a snapshot's; nullable */
  gint64 time;
  GArray *metrics; /* their ids */
  GArray *timers;  /* rows of doubles: an id, and then a record of these metrics */
  GArray *events;  /* rows of doubles */
} BallastTauXmlProfile;

void ballast_tau_xml_profile_free (BallastTauXmlProfile *self);

static inline guint
ballast_tau_xml_profile_get_width (const BallastTauXmlProfile *self)
{
  return 1 + ballast_column_count (self->metrics->len);
}

/* Each is called once its element is complete. An error gives the cause, and the parser adds the line. */
typedef struct
{
  void (*thread) (gpointer data, const char *key, const BallastTauThreadId *id, const BallastTauMetadata *metadata);

  /* @owner is a thread's key, or "*" for all threads. */
  gboolean (*definition) (gpointer data, const char *owner, BallastTauXmlKind kind, guint id, const char *name,
                          const char *groups, GError **error);

  /* Takes @profile. */
  gboolean (*profile) (gpointer data, BallastTauXmlProfile *profile, GError **error);
} BallastTauXmlListener;

/* Streams one file to @listener. */
gboolean ballast_tau_xml_parse (const char *path, const BallastTauXmlListener *listener, gpointer data,
                                BallastTauXmlFraming *framing, BallastProgress *progress, GCancellable *cancellable,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauXmlProfile, ballast_tau_xml_profile_free)

G_END_DECLS
