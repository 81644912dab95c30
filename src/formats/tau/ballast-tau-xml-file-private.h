#pragma once

#include "formats/ballast-pair-table-private.h"
#include "formats/ballast-text-list-private.h"
#include "formats/tau/ballast-tau-builder-private.h"
#include "formats/tau/ballast-tau-census-private.h"
#include "formats/tau/ballast-tau-xml-parser-private.h"

G_BEGIN_DECLS

/* What the XML files of one trial fill together. */
typedef struct
{
  BallastTrialBuilder *builder;
  BallastTauBuilder *tau;
  BallastTauCensus *census;
  GPtrArray *metrics;          /* names; empty until the first values */
  GHashTable *handles;         /* of the threads that some file has declared */
  GArray *last_thread_of_slot; /* its handle plus 1 */
  guint n_undefined;           /* rows whose id has no definition */
} BallastTauXmlTrial;

void ballast_tau_xml_trial_init (BallastTauXmlTrial *self, BallastTrialBuilder *builder);
void ballast_tau_xml_trial_clear (BallastTauXmlTrial *self);
gboolean ballast_tau_xml_trial_finish (BallastTauXmlTrial *self, GCancellable *cancellable, GError **error);

/* A thread as one file declares it. */
typedef struct
{
  BallastTauThreadId id;
  guint handle; /* BALLAST_NONE if another declaration has these numbers */
  gint64 start;
  GArray *definitions;               /* nullable */
  BallastPairTable definition_of_id; /* and kind */
  BallastTauXmlProfile *latest;      /* not yet committed; nullable */
  gboolean is_committed;
} BallastTauXmlThread;

/* The threads and definitions of one file, which turn the ids in its profiles into those of the trial. */
typedef struct
{
  BallastTauXmlTrial *trial;
  BallastTextList texts;
  GHashTable *threads_by_key;
  GPtrArray *threads;
  BallastTauXmlThread all; /* holds the definitions that threads share */
} BallastTauXmlFile;

void ballast_tau_xml_file_init (BallastTauXmlFile *self, BallastTauXmlTrial *trial);
void ballast_tau_xml_file_clear (BallastTauXmlFile *self);

/* These two are callbacks of a BallastTauXmlListener whose data starts with a BallastTauXmlFile. */
void ballast_tau_xml_file_add_thread (gpointer data, const char *key, const BallastTauThreadId *id,
                                      const BallastTauMetadata *metadata);
gboolean ballast_tau_xml_file_add_definition (gpointer data, const char *owner, BallastTauXmlKind kind, guint id,
                                              const char *name, const char *groups, GError **error);

/* Takes @profile as the latest of its thread, which is returned. */
BallastTauXmlThread *ballast_tau_xml_file_keep (BallastTauXmlFile *self, BallastTauXmlProfile *profile, GError **error);

/* Gives the thread's latest profile to the trial, or leaves the thread out, and frees the profile. */
void ballast_tau_xml_file_commit (BallastTauXmlFile *self, BallastTauXmlThread *thread);

/* Makes these the trial's metrics if it has none. @order gets the trial's index of each. */
gboolean ballast_tau_xml_file_match_metrics (BallastTauXmlFile *self, const BallastTauXmlThread *thread,
                                             const GArray *metrics, guint *order, GError **error);

/* Its number among the file's texts, or 0 if the id is not defined. */
guint ballast_tau_xml_file_get_timer_name (BallastTauXmlFile *self, const BallastTauXmlThread *thread, guint id);

/* The slot of a timer or the index of a user event; BALLAST_NONE if its row is to be skipped. */
guint ballast_tau_xml_file_resolve (BallastTauXmlFile *self, const BallastTauXmlThread *thread, BallastTauXmlKind kind,
                                    guint id);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastTauXmlTrial, ballast_tau_xml_trial_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastTauXmlFile, ballast_tau_xml_file_clear)

G_END_DECLS
