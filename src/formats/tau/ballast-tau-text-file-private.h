#pragma once

#include "model/ballast-events-private.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  const char *groups;
  double calls;
  double child_calls;
  double exclusive;
  double inclusive;
} BallastTauTextTimer;

typedef struct
{
  const char *name;
  BallastEventRecord record;
} BallastTauTextEvent;

/*
 * One text profile: a thread's values of one metric. It knows no builder, so files can be parsed side by side, and it
 * keeps its memory from one file to the next. All strings point into @text.
 */
typedef struct
{
  GString *text;
  const char *metric; /* as the first line names it */
  const char *markup; /* the <metadata> element, unparsed */
  gsize markup_length;
  GArray *timers;
  GArray *events;
} BallastTauTextFile;

gboolean ballast_tau_text_recognize (const guint8 *head, gsize length);

BallastTauTextFile *ballast_tau_text_file_new (void);
void ballast_tau_text_file_free (BallastTauTextFile *self);

/* Errors give the line and the cause. */
gboolean ballast_tau_text_file_load (BallastTauTextFile *self, const char *path, GCancellable *cancellable,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastTauTextFile, ballast_tau_text_file_free)

G_END_DECLS
