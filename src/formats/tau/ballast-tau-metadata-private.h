#pragma once

#include "formats/ballast-xml-private.h"
#include "formats/tau/ballast-tau-files-private.h"
#include "model/ballast-trial-builder-private.h"

G_BEGIN_DECLS

/*
 * The names and values of one <metadata> element. Nested values are named "outer/inner" and "list[0]", and a value
 * that was set inside a timer "name @ timer #call".
 */
typedef struct _BallastTauMetadata BallastTauMetadata;

/* Takes the XML inside <metadata>, with a BallastTauMetadata as its data. */
extern const BallastXmlHandler ballast_tau_metadata_handler;

BallastTauMetadata *ballast_tau_metadata_new (void);
void ballast_tau_metadata_free (BallastTauMetadata *self);
void ballast_tau_metadata_clear (BallastTauMetadata *self);
void ballast_tau_metadata_append (BallastTauMetadata *self, const BallastTauMetadata *other);

/* Replaces the content by that of a whole element. If that is damaged, returns FALSE and keeps what came before. */
gboolean ballast_tau_metadata_parse (BallastTauMetadata *self, const char *markup, gsize length);

/* The last value of this name, or NULL. */
const char *ballast_tau_metadata_lookup (const BallastTauMetadata *self, const char *name);

/* Microseconds since 1970, or 0. */
gint64 ballast_tau_metadata_get_time (const BallastTauMetadata *self, const char *name);

/* These give the values to the whole trial, or to the thread with this handle and id. */
void ballast_tau_metadata_commit_trial (const BallastTauMetadata *self, BallastTrialBuilder *builder);
void ballast_tau_metadata_commit_thread (const BallastTauMetadata *self, BallastTrialBuilder *builder, guint handle,
                                         const BallastTauThreadId *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauMetadata, ballast_tau_metadata_free)

G_END_DECLS
